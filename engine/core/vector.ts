export type Pair = readonly [number, number];
export type Triple = readonly [number, number, number];
export type Quad = readonly [number, number, number, number];

export interface XY {
  readonly x: number;
  readonly y: number;
}

export interface XYZ extends XY {
  readonly z: number;
}

/** What every 3D vector can do, whether it holds its numbers or is a view of a transform. Methods change it in place. */
export abstract class Vector3 implements XYZ {
  abstract x: number;
  abstract y: number;
  abstract z: number;

  set(x: number, y: number, z: number = this.z): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: XYZ): this {
    return this.set(other.x, other.y, other.z);
  }

  /** Adds `other` times `factor`: `position.add(velocity, dt)`. */
  add(other: XYZ, factor: number = 1): this {
    return this.set(this.x + other.x * factor, this.y + other.y * factor, this.z + other.z * factor);
  }

  subtract(other: XYZ): this {
    return this.add(other, -1);
  }

  scale(factor: number): this {
    return this.set(this.x * factor, this.y * factor, this.z * factor);
  }

  lerp(to: XYZ, amount: number): this {
    return this.add({ x: to.x - this.x, y: to.y - this.y, z: to.z - this.z }, amount);
  }

  cross({ x, y, z }: XYZ): this {
    return this.set(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  /** A zero vector stays zero. */
  normalize(): this {
    return this.scale(1 / (this.length() || 1));
  }

  dot(other: XYZ): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  distanceTo(other: XYZ): number {
    return this.clone().subtract(other).length();
  }

  clone(): Vec3 {
    return new Vec3(this.x, this.y, this.z);
  }

  toJSON(): Triple {
    return [this.x, this.y, this.z];
  }
}

export class Vec3 extends Vector3 {
  constructor(
    public x: number = 0,
    public y: number = 0,
    public z: number = 0,
  ) {
    super();
  }
}

export class Vec2 implements XY {
  constructor(
    public x: number = 0,
    public y: number = 0,
  ) {}

  set(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }

  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  clone(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  toJSON(): Pair {
    return [this.x, this.y];
  }
}
