import type { Box3, RawShaderMaterial } from "three";
import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import type { GpuMesh } from "./gpu-mesh.ts";

/** Bends the meshes of one batch, as skins and morphs do. */
export interface Deformer {
  /** The defines that its mesh needs, each as a space and a word. */
  readonly flavor: string;
  /** Once a frame. Writes a world-space sphere at each slot, with a negative radius if it is mirrored. */
  measure(mesh: GpuMesh, slots: Iterable<number>, margin: number, spheres: Float32Array): void;
  /** Adds what its vertex code needs to the instance matrices that are about to be drawn. */
  fill(matrices: Float32Array, slots: ArrayLike<number>, count: number, alpha: number): void;
  /** Gives a material the uniforms that `<diorama/skinning>` reads. */
  dress(material: RawShaderMaterial): void;
  /** In the entity's own space. */
  boundsOf(slot: number): Box3 | undefined;
  dispose(): void;
}

interface Deformation {
  deformerFor?(entity: Entity): (() => Deformer) | undefined;
  /** Those of all the game's meshes, to compile ahead. */
  flavors?(): string[];
  /** Whether an animator at or above the entity has yet to give its first pose. */
  awaitsPose?(entity: Entity): boolean;
}

/** A feature that bends meshes fills this in, and emits the mesh store's `changed` when its answer changes. */
export const Deforming: Feature<Deformation> = () => ({});
