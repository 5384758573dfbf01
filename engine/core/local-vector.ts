// Scripts use these for every entity on every tick, so each accessor is short enough for the compiler to inline.

import { eulerOf, identity } from "./matrix.ts";
import { notState } from "./state.ts";
import { CHANGED, EULER, LOCAL_SIZE, POSITION, SLID, type Transforms } from "./transforms.ts";
import { type Triple, Vector3 } from "./vector.ts";

const scratch = identity();

/** Three numbers of `Transforms.local`, as a vector. */
export class LocalVector extends Vector3 {
  /** The index of x. */
  protected at: number;
  private readonly change: number;

  constructor(
    protected readonly all: Transforms,
    public slot: number,
    offset: number,
  ) {
    super();
    this.at = slot * LOCAL_SIZE + offset;
    this.change = offset === POSITION ? SLID : CHANGED;
  }

  get [notState](): true {
    return true;
  }
  get x(): number {
    return this.read(0);
  }
  set x(value: number) {
    this.write(0, value);
  }
  get y(): number {
    return this.read(1);
  }
  set y(value: number) {
    this.write(1, value);
  }
  get z(): number {
    return this.read(2);
  }
  set z(value: number) {
    this.write(2, value);
  }

  override set(x: number, y: number, z: number = this.z): this {
    const { all, at } = this;
    all.local[at] = x;
    all.local[at + 1] = y;
    all.local[at + 2] = z;
    all.touch(this.slot, this.change);
    return this;
  }

  /** @internal */
  moveToSlot(slot: number): void {
    this.at += (slot - this.slot) * LOCAL_SIZE;
    this.slot = slot;
  }

  protected read(axis: number): number {
    return this.all.local[this.at + axis];
  }

  protected write(axis: number, value: number): void {
    const { all } = this;
    all.local[this.at + axis] = value;
    all.touch(this.slot, this.change);
  }
}

/** Euler angles, also while the transform holds a quaternion. */
export class LocalAngles extends LocalVector {
  override set(x: number, y: number, z: number = this.z): this {
    this.all.local[this.at + 3] = EULER;
    return super.set(x, y, z);
  }

  protected override read(axis: number): number {
    const { all, at } = this;
    return all.local[at + 3] === EULER ? all.local[at + axis] : this.fromQuaternion()[axis];
  }

  protected override write(axis: number, value: number): void {
    const { all, at } = this;
    if (all.local[at + 3] !== EULER) this.dropQuaternion();
    all.local[at + axis] = value;
    all.touch(this.slot);
  }

  private fromQuaternion(): Triple {
    this.all.rotationInto(scratch, this.slot);
    return eulerOf(scratch);
  }

  private dropQuaternion(): void {
    this.set(...this.fromQuaternion());
  }
}
