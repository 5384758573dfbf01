import type { AssetRef } from "../core/assets.ts";
import type { Plain } from "../core/values.ts";
import type { BuiltinProgram } from "../shader/builtin-programs.ts";
import type { Renderer } from "./renderer.ts";
import { Surface } from "./surface.ts";

/** The surface for a field that names a material, which may be changed at any time. */
export class SurfaceSlot {
  #surface: Surface | undefined;
  #key: unknown;

  constructor(private readonly renderer: Renderer) {}

  /** Call once a frame. Undefined while there is nothing to draw with: no material, a broken one, or one compiling. */
  follow(material: AssetRef | BuiltinProgram | null, overrides: Plain): Surface | undefined {
    const old = this.#surface;
    const key = typeof material === "function" ? material : material?.asset;
    if (key !== this.#key) this.#surface = material ? new Surface(this.renderer, material) : undefined;
    this.#key = key;
    const surface = this.#surface;
    surface?.refresh(JSON.parse(JSON.stringify(overrides)));
    if (old !== surface) old?.dispose();
    return surface && !surface.isBroken && surface.variant("screen") ? surface : undefined;
  }

  dispose(): void {
    this.#surface?.dispose();
  }
}
