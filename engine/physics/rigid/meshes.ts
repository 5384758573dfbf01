import type { AssetRef } from "../../core/assets.ts";
import type { Entity } from "../../core/entity.ts";
import type { Loader, Resource } from "../../core/resources.ts";
import { type MeshLayout, unpackMesh } from "../../render/mesh-format.ts";
import { SHAPES } from "../../render/shapes.ts";
import type { GivenShape } from "../fields.ts";
import type { Space } from "../space.ts";

export interface Triangles {
  positions: ArrayLike<number>;
  indices: Uint32Array;
  /** Differs whenever the triangles do. */
  version: string;
}

const trianglesLoader: Loader<Triangles> = {
  kinds: ["mesh"],
  holdsClock: true,
  async load({ data, file }, bytes) {
    const layout = data as MeshLayout;
    const { attributes, index } = unpackMesh(layout, await bytes());
    const faces = layout.submeshes.filter(({ mode }) => !mode);
    const indices = Uint32Array.from(faces.flatMap(({ start, count }) => [...index.subarray(start, start + count)]));
    return { positions: attributes.position.array, indices, version: String(file) };
  },
};

export function usesMesh({ type }: GivenShape): boolean {
  return type === "mesh" || type === "hull";
}

/** The triangles of hulls and meshes. One that a tick first asks for counts from the next, however soon it loads. */
export class CollisionMeshes {
  /** Whether each asset counts yet. */
  readonly #counts: Map<string, boolean>;
  readonly #held = new Map<string, Resource<Triangles>>();
  readonly #builtins = new Map<string, Triangles>();

  constructor(private readonly space: Space) {
    const { game, stores } = space;
    this.#counts = game.state.track("collision meshes", new Map());
    stores.colliders.changed.on((entity) => this.#request(entity));
    for (const entity of stores.colliders.rows.keys()) this.#request(entity);
    game.tasks.add({
      name: "Collision meshes",
      phase: "Input",
      run: () => {
        for (const [asset, counts] of this.#counts) if (!counts) this.#rebuildUsers(asset);
      },
    });
  }

  find(ref: AssetRef | null): Triangles | undefined {
    if (!ref) return undefined;
    const { asset } = ref;
    if (!Object.hasOwn(SHAPES, asset)) return this.#counts.get(asset) ? this.#held.get(asset)?.value : undefined;
    if (!this.#builtins.has(asset)) {
      const { attributes, index } = SHAPES[asset]();
      // three makes these with the host's own sine, whose last bits differ between hosts.
      const positions = attributes.position.array.map((value) => Math.round(value * 4096) / 4096 + 0);
      this.#builtins.set(asset, { positions, indices: Uint32Array.from(index?.array ?? []), version: asset });
    }
    return this.#builtins.get(asset);
  }

  #request(entity: Entity): void {
    for (const shape of this.space.stores.colliders.rows.get(entity)?.shapes ?? []) {
      const asset = shape.mesh?.asset;
      if (!usesMesh(shape) || !asset || Object.hasOwn(SHAPES, asset)) continue;
      if (!this.#counts.has(asset)) this.#counts.set(asset, false);
      if (this.#held.has(asset)) continue;
      // Kept until the game ends, since a restore may bring back whatever used it.
      const resource = this.space.game.resources.acquire(shape.mesh as AssetRef, trianglesLoader);
      resource.changed.on(() => this.#counts.get(asset) && this.#rebuildUsers(asset));
      this.#held.set(asset, resource);
    }
  }

  #rebuildUsers(asset: string): void {
    this.#counts.set(asset, true);
    for (const [entity, { shapes }] of this.space.stores.colliders.rows) {
      if (shapes.some(({ mesh }) => mesh?.asset === asset)) this.space.rebuild(entity);
    }
  }
}
