/** In whole millimetres from a fighter's feet, with y up and x forward. Without a depth it meets others at any depth. */
export interface Box {
  minX: number;
  maxX: number;
  minY: number;
  maxY: number;
  minZ?: number;
  maxZ?: number;
}

/** Whose boxes they are. */
export interface Place {
  x: number;
  y: number;
  z: number;
  /** 1 towards +x, or −1. */
  facing: number;
}

type Depth = [] | [z: number, halfDepth: number];

export type BodyArguments =
  | [halfWidth: number, height: number]
  | [halfWidth: number, base: number, height: number, ...Depth]
  | [centre: number, halfWidth: number, base: number, height: number, ...Depth];

export type HitboxArguments =
  | [width: number, height: number]
  | [width: number, base: number, height: number, ...Depth]
  | [back: number, width: number, base: number, height: number, ...Depth];

function makeBox(name: string, given: readonly number[], isCentred: boolean): Box {
  if (given.length < 2 || given.length > 6 || !given.every(Number.isFinite)) {
    throw new Error(`${name} takes 2 to 6 numbers, but got (${given.join(", ")}).`);
  }
  const flat = given.map((value) => Math.round(value) + 0);
  const depth = flat.length > 4 ? flat.splice(-2) : undefined;
  if (flat.length === 2) flat.splice(1, 0, 0);
  if (flat.length === 3) flat.unshift(0);
  const [x, width, base, height] = flat;
  if (Math.min(width, height, depth?.[1] ?? 0) < 0) throw new Error(`A ${name} cannot have a negative size.`);
  const box = { minX: isCentred ? x - width : x, maxX: x + width, minY: base, maxY: base + height };
  return depth ? { ...box, minZ: depth[0] - depth[1], maxZ: depth[0] + depth[1] } : box;
}

/** The body that pushes. */
export function colbox(...numbers: BodyArguments): Box {
  return makeBox("colbox", numbers, true);
}

/** Where a fighter can be hit. */
export function hurtbox(...numbers: BodyArguments): Box {
  return makeBox("hurtbox", numbers, true);
}

/** Where an attack reaches, from its lower back corner. */
export function hitbox(...numbers: HitboxArguments): Box {
  return makeBox("hitbox", numbers, false);
}

/** The box on the stage, mirrored with its owner's facing. */
export function placeBox({ minX, maxX, minY, maxY, minZ, maxZ }: Box, { x, y, z, facing }: Place): Box {
  const [left, right] = facing > 0 ? [x + minX, x + maxX] : [x - maxX, x - minX];
  const box = { minX: left, maxX: right, minY: y + minY, maxY: y + maxY };
  return minZ === undefined || maxZ === undefined ? box : { ...box, minZ: z + minZ, maxZ: z + maxZ };
}

/** What two boxes in the same space share. Touching edges share nothing. */
export function overlap(a: Box, b: Box): Box | undefined {
  const minX = Math.max(a.minX, b.minX);
  const maxX = Math.min(a.maxX, b.maxX);
  const minY = Math.max(a.minY, b.minY);
  const maxY = Math.min(a.maxY, b.maxY);
  const meetInDepth =
    Math.max(a.minZ ?? -Infinity, b.minZ ?? -Infinity) < Math.min(a.maxZ ?? Infinity, b.maxZ ?? Infinity);
  return minX < maxX && minY < maxY && meetInDepth ? { minX, maxX, minY, maxY } : undefined;
}

/** The first place on the stage where two owners' boxes meet. */
export function meeting(boxes: readonly Box[], owner: Place, others: readonly Box[], other: Place): Box | undefined {
  for (const box of boxes) {
    const placed = placeBox(box, owner);
    for (const otherBox of others) {
      const shared = overlap(placed, placeBox(otherBox, other));
      if (shared) return shared;
    }
  }
  return undefined;
}
