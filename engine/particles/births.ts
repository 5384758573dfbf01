import { Matrix4, Vector3 } from "three";
import { lerp } from "../core/scalar.ts";
import { packColor } from "../quads/quads.ts";
import type { Puff } from "./emitter.ts";
import { LONGEST_LIFE, type ParticleValues } from "./fields.ts";
import { BIRTH_SIZE, CLOCK_WRAP } from "./glsl.ts";

const RADIANS = Math.PI / 180;
const [point, heading, side, other] = /* @__PURE__ */ Array.from({ length: 4 }, () => new Vector3());
const matrix = /* @__PURE__ */ new Matrix4();
let dice = 0;

/** A hash of a counter, so a particle is the same whenever and in whatever order it is written. */
function roll(): number {
  dice = (dice + 0x9e3779b9) | 0;
  let bits = Math.imul(dice ^ (dice >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

function within({ x, y }: { x: number; y: number }): number {
  return lerp(x, y, roll());
}

/** Sets `point` within the shape, and `heading` to the way out of it. */
function choosePoint({ shape, radius, hollow, box, flat }: ParticleValues): void {
  if (shape === "box") {
    point.set((roll() - 0.5) * box.x, (roll() - 0.5) * box.y, flat ? 0 : (roll() - 0.5) * box.z);
    heading.copy(point);
    return;
  }
  const turn = roll() * 2 * Math.PI;
  const isBall = shape !== "disc" && !flat;
  const height = isBall ? roll() * 2 - 1 : 0;
  const level = Math.sqrt(1 - height * height);
  const [across, along] = [Math.cos(turn) * level, Math.sin(turn) * level];
  if (shape === "disc") heading.set(across, 0, flat ? 0 : along);
  else heading.set(across, along, height);
  const reach = shape === "point" ? 0 : hollow ? 1 : isBall ? Math.cbrt(roll()) : Math.sqrt(roll());
  point.copy(heading).multiplyScalar(radius * reach);
}

/** Turns `heading` at random, evenly within the spread. */
function stray({ spread, flat }: ParticleValues): void {
  if (flat) heading.z = 0;
  if (heading.lengthSq() === 0) heading.y = 1;
  heading.normalize();
  if (flat) {
    heading.applyAxisAngle(side.set(0, 0, 1), (roll() * 2 - 1) * spread * RADIANS);
    return;
  }
  const ahead = lerp(Math.cos(spread * RADIANS), 1, roll());
  const [aside, turn] = [Math.sqrt(1 - ahead * ahead), roll() * 2 * Math.PI];
  const isUpright = Math.abs(heading.y) > 0.9;
  side.set(Number(isUpright), Number(!isUpright), 0).cross(heading).normalize();
  other.crossVectors(heading, side);
  heading.multiplyScalar(ahead).addScaledVector(side, Math.cos(turn) * aside);
  heading.addScaledVector(other, Math.sin(turn) * aside);
}

/** Writes a puff's particles, from the emitter's `from`th on, to their places in a ring. See glsl.ts for the layout. */
export function writeBirths(puff: Puff, from: number, seed: number, isLocal: boolean, floats: Float32Array): void {
  const { first, count, time, span, place, recipe } = puff;
  const words = new Int32Array(floats.buffer);
  const mask = floats.length / BIRTH_SIZE - 1;
  const tint = packColor(recipe.tint);
  if (isLocal) matrix.identity();
  else matrix.fromArray(place).setPosition(0, 0, 0);
  const scale = side.setFromMatrixColumn(matrix, 0).length();
  for (let serial = Math.max(first, from); serial < first + count; serial++) {
    dice = Math.imul(serial ^ seed, 0x85ebca6b);
    const part = (serial - first + 0.5) / count;
    choosePoint(recipe);
    if (!recipe.outward) heading.copy(recipe.direction);
    stray(recipe);
    const at = (serial & mask) * BIRTH_SIZE;
    point.applyMatrix4(matrix).toArray(floats, at);
    if (!isLocal)
      for (let axis = 0; axis < 3; axis++) floats[at + axis] += lerp(place[16 + axis], place[12 + axis], part);
    floats[at + 3] = (time + span * part) % CLOCK_WRAP;
    heading
      .multiplyScalar(within(recipe.speed))
      .applyMatrix4(matrix)
      .toArray(floats, at + 4);
    floats[at + 7] = Math.max(1e-6, Math.min(within(recipe.lifetime), LONGEST_LIFE));
    floats[at + 8] = within(recipe.size) * scale;
    // The size's last bits make no visible difference, and carry the particle's own random number.
    words[at + 8] = (words[at + 8] & ~255) | (roll() * 256);
    words[at + 9] = tint;
    floats[at + 10] = within(recipe.angle) * RADIANS;
    floats[at + 11] = within(recipe.spin) * RADIANS;
  }
}
