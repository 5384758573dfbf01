import { type Camera, Frustum, Matrix4, type Object3D, type Vector3 } from "three";

/** `depth` draws shadows; `id` draws each entity's slot as a colour, for picking and outlines. */
export type PassKind = "color" | "depth" | "id";

/** Owns items that must be drawn from far to near. */
export interface SortedSource {
  /** Adds to the pass whatever draws these items, in their order. */
  drawRun(pass: Pass, items: readonly number[]): void;
}

/** Keeps its own items in order. A depth is along the camera's +z axis, from the world's origin. */
export interface Presorted {
  hasUpTo(depth: number): boolean;
  /** The last call has a depth of `Infinity`. */
  drawUpTo(pass: Pass, depth: number): void;
}

const frustum = /* @__PURE__ */ new Frustum();
const viewProjection = /* @__PURE__ */ new Matrix4();

/** One look at the world through one camera. Drawers cull against it and add what it sees. */
export class Pass {
  /** Six planes of four numbers each, facing inwards. */
  readonly planes = new Float64Array(24);
  /** Drawn in this order, the opaque ones first. */
  readonly objects: Object3D[] = [];
  /** Set by a drawer that adds a surface which reads the opaque scene. */
  readsScene = false;
  /** Its colours are stored as sRGB, with no exposure or tone mapping. */
  isRawSrgb = false;
  /** Drawn in turn with what is sorted here. */
  presorted: Presorted | undefined;
  readonly #sorted: { depth: number; source: SortedSource; item: number }[] = [];

  constructor(
    readonly kind: PassKind,
    readonly camera: Camera,
    /** How far to draw between the previous tick and the current one. */
    readonly alpha: number,
    /** If given, only the entities whose slots it accepts are drawn. */
    readonly accepts?: (slot: number) => boolean,
  ) {
    frustum.setFromProjectionMatrix(
      viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    for (const [at, { normal, constant }] of frustum.planes.entries()) {
      this.planes.set([normal.x, normal.y, normal.z, constant], at * 4);
    }
  }

  /** Whether any of a sphere may be in view. */
  sees({ x, y, z }: Vector3, radius: number): boolean {
    const { planes } = this;
    for (let at = 0; at < 24; at += 4) {
      if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius) return false;
    }
    return true;
  }

  addSorted(source: SortedSource, item: number, x: number, y: number, z: number): void {
    const view = this.camera.matrixWorldInverse.elements;
    this.#sorted.push({ depth: view[2] * x + view[6] * y + view[10] * z, source, item });
  }

  /** Sorts from far to near, and lets neighbours with the same source share a draw. */
  finish(): void {
    const sorted = this.#sorted.sort((a, b) => a.depth - b.depth);
    const { presorted } = this;
    let run: number[] = [];
    for (const [at, { depth, source, item }] of sorted.entries()) {
      if (run.length === 0) presorted?.drawUpTo(this, depth);
      run.push(item);
      if (sorted[at + 1]?.source === source && !presorted?.hasUpTo(sorted[at + 1].depth)) continue;
      source.drawRun(this, run);
      run = [];
    }
    presorted?.drawUpTo(this, Infinity);
  }
}
