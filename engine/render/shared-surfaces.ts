import type { AssetRef } from "../core/assets.ts";
import type { Renderer } from "./renderer.ts";
import { Surface } from "./surface.ts";

/** One surface for each material, counted. Draws in a row that share one upload its uniforms once. */
export class SharedSurfaces {
  readonly #byMaterial = new Map<string | undefined, Surface>();
  readonly #uses = new Map<Surface, { material: string | undefined; count: number }>();

  constructor(private readonly renderer: Renderer) {}

  take(material: AssetRef | null): Surface {
    const surface = this.#byMaterial.get(material?.asset) ?? new Surface(this.renderer, material);
    this.#byMaterial.set(material?.asset, surface);
    this.#uses.set(surface, { material: material?.asset, count: (this.#uses.get(surface)?.count ?? 0) + 1 });
    return surface;
  }

  release(surface: Surface): void {
    const use = this.#uses.get(surface);
    if (!use || --use.count > 0) return;
    this.#uses.delete(surface);
    this.#byMaterial.delete(use.material);
    surface.dispose();
  }
}
