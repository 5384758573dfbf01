import { type BufferGeometry, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, type Material } from "three";
import type { Transforms } from "../core/transforms.ts";
import type { Deformer } from "./deformer.ts";
import { writeDrawnMatrix } from "./interpolate.ts";
import type { Pass } from "./pass.ts";

/** One buffer of matrices, and the three.js objects that draw a mesh's parts with it. */
export class Instances {
  #matrices = new InstancedBufferAttribute(new Float32Array(0), 16);
  #objects: InstancedMesh[] = [];
  #count = 0;

  fill(transforms: Transforms, slots: ArrayLike<number>, count: number, alpha: number, deformer?: Deformer): void {
    if (count > this.#matrices.count) {
      this.dispose();
      this.#matrices = new InstancedBufferAttribute(new Float32Array(Math.ceil(count * 1.5) * 16), 16);
      this.#matrices.setUsage(DynamicDrawUsage);
    }
    const array = this.#matrices.array as Float32Array;
    for (let i = 0; i < count; i++) {
      writeDrawnMatrix(transforms, slots[i], alpha, array, i * 16);
      array[i * 16 + 3] = slots[i];
    }
    deformer?.fill(array, slots, count, alpha);
    this.#count = count;
    this.#matrices.clearUpdateRanges();
    this.#matrices.addUpdateRange(0, count * 16);
    this.#matrices.needsUpdate = true;
  }

  /** `index` counts the draws since `fill`. */
  draw(pass: Pass, index: number, geometry: BufferGeometry, material: Material, isMirrored: boolean): void {
    let object = this.#objects[index];
    if (!object) {
      object = new InstancedMesh(geometry, material, 0);
      object.instanceMatrix = this.#matrices;
      object.frustumCulled = false;
      this.#objects[index] = object;
    }
    // three has instanced meshes only, but it picks lines or points by these flags.
    const { mode } = geometry.userData;
    if (mode || !object.isMesh) {
      Object.assign(object, {
        isMesh: !mode,
        isLine: mode === "lines",
        isLineSegments: true,
        isPoints: mode === "points",
      });
    }
    object.geometry = geometry;
    object.material = material;
    object.count = this.#count;
    // Programs never read this matrix, but three takes the winding order from it.
    object.matrixWorld.elements[0] = isMirrored ? -1 : 1;
    pass.objects.push(object);
  }

  dispose(): void {
    for (const object of this.#objects) object?.dispose();
    this.#objects = [];
  }
}
