import { type Camera, Frustum, Matrix4, type Object3D, type Vector3 } from "three";
import type { Instances } from "./instances.ts";
import { orderOf } from "./order.ts";

/** `depth` draws shadows; `id` draws each entity's slot as a colour, for picking and outlines. */
export type PassKind = "color" | "depth" | "id";

/** Owns items that must be drawn from far to near. */
export interface SortedSource {
  /** Adds to the pass whatever draws the first `count` items, in their order. */
  drawRun(pass: Pass, items: Int32Array, count: number): void;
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
  /** It has no shadows and no sky map. */
  isSimplyLit = false;
  /** Drawn in turn with what is sorted here. */
  presorted: Presorted | undefined;
  /** `Runs` gives it this when it first draws a mesh. */
  instances: Instances | undefined;
  /** An entry of each for all that is to be sorted. */
  readonly #depths: number[] = [];
  readonly #sources: SortedSource[] = [];
  readonly #items: number[] = [];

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
    for (let at = 0; at < 6; at++) {
      frustum.planes[at].normal.toArray(this.planes, at * 4);
      this.planes[at * 4 + 3] = frustum.planes[at].constant;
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
    this.#depths.push(view[2] * x + view[6] * y + view[10] * z);
    this.#sources.push(source);
    this.#items.push(item);
  }

  /** Sorts from far to near, and lets neighbours with the same source share a draw. */
  finish(): void {
    const { presorted } = this;
    const [depths, sources] = [this.#depths, this.#sources];
    if (depths.length > 0) {
      const order = orderOf(depths);
      const run = new Int32Array(order.length);
      let count = 0;
      for (let at = 0; at < order.length; at++) {
        const source = sources[order[at]];
        if (count === 0) presorted?.drawUpTo(this, depths[order[at]]);
        run[count++] = this.#items[order[at]];
        const isLast = at + 1 === order.length;
        if (!isLast && sources[order[at + 1]] === source && !presorted?.hasUpTo(depths[order[at + 1]])) continue;
        source.drawRun(this, run, count);
        count = 0;
      }
    }
    presorted?.drawUpTo(this, Infinity);
  }
}
