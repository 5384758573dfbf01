import { LocalAngles, LocalVector } from "./local-vector.ts";
import {
  axisOf,
  eulerOf,
  identity,
  invert,
  type Matrix,
  type Pose,
  quaternionOf,
  transformPoint,
  unscaled,
} from "./matrix.ts";
import { notState } from "./state.ts";
import { LOCAL_SIZE, POSITION, ROTATION, SCALE, type Transforms } from "./transforms.ts";
import { type Quad, Vec3, type Vector3, type XYZ } from "./vector.ts";

const scratch = identity();

/** Where an entity is. `position`, `rotation` and `scale` are live and relative to its parent. */
export class Transform {
  readonly #all: Transforms;
  readonly #position: LocalVector;
  readonly #rotation: LocalVector;
  #scale: LocalVector | undefined;

  constructor(all: Transforms, slot: number) {
    this.#all = all;
    this.#position = new LocalVector(all, slot, POSITION);
    this.#rotation = new LocalAngles(all, slot, ROTATION);
  }

  get [notState](): true {
    return true;
  }

  get #slot(): number {
    return this.#position.slot;
  }

  /** In metres. */
  get position(): Vector3 {
    return this.#position;
  }
  set position(value: XYZ) {
    this.#position.copy(value);
  }

  /** In degrees: about z, then x, then y. */
  get rotation(): Vector3 {
    return this.#rotation;
  }
  set rotation(value: XYZ) {
    this.#rotation.copy(value);
  }

  get scale(): Vector3 {
    this.#scale ??= new LocalVector(this.#all, this.#slot, SCALE);
    return this.#scale;
  }
  set scale(value: XYZ) {
    this.scale.copy(value);
  }

  /** The same rotation as x, y, z, w. It must be of unit length. */
  get quaternion(): Quad {
    this.#all.rotationInto(scratch, this.#slot);
    return quaternionOf(scratch);
  }
  set quaternion(value: Quad) {
    this.#all.local.set(value, this.#slot * LOCAL_SIZE + ROTATION);
    this.#all.touch(this.#slot);
  }

  /** A copy: assign to move the entity. */
  get worldPosition(): Vec3 {
    return axisOf(this.worldMatrix, 3);
  }
  set worldPosition(value: XYZ) {
    this.position = this.#toParent(value);
  }

  /** A view that is valid until something moves. */
  get worldMatrix(): Matrix {
    return this.#all.worldMatrix(this.#slot);
  }

  /** The entity's −z axis in the world: where a camera looks and a light shines. */
  get forward(): Vec3 {
    return axisOf(this.worldMatrix, 2).normalize().scale(-1);
  }
  get right(): Vec3 {
    return axisOf(this.worldMatrix, 0).normalize();
  }
  get up(): Vec3 {
    return axisOf(this.worldMatrix, 1).normalize();
  }

  setPose({ position, rotation, scale }: Pose): void {
    this.position.set(...position);
    this.rotation.set(...rotation);
    this.scale.set(...scale);
  }

  /** Turns `forward` towards a point in the world, with no roll. */
  lookAt(target: XYZ): void {
    const back = this.#toParent(target).subtract(this.position).scale(-1);
    if (back.length() === 0) return;
    const right = back.x === 0 && back.z === 0 ? new Vec3(1, 0, 0) : new Vec3(back.z, 0, -back.x);
    const axes = [right, back.clone().cross(right), back].flatMap((axis) => axis.toJSON());
    this.rotation.set(...eulerOf(unscaled(Float64Array.from(axes))));
  }

  /** Moves to a point in the world without being drawn on the way there. */
  teleport(to: XYZ): void {
    this.worldPosition = to;
    for (let slot = this.#slot; slot !== 0; slot = this.#all.after(slot, this.#slot)) this.#all.snap(slot);
  }

  toWorld(point: XYZ): Vec3 {
    return transformPoint(this.worldMatrix, point);
  }

  toLocal(point: XYZ): Vec3 {
    return transformPoint(invert(this.worldMatrix), point);
  }

  #toParent(point: XYZ): Vec3 {
    return transformPoint(invert(this.#all.worldMatrix(this.#all.parentOf(this.#slot))), point);
  }

  /** @internal */
  moveToSlot(slot: number): void {
    this.#position.moveToSlot(slot);
    this.#rotation.moveToSlot(slot);
    this.#scale?.moveToSlot(slot);
  }
}
