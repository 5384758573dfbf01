// What a `.fighter` file says about one move. Lengths are whole millimetres, with y up and x forward. A move's first
// frame is 1, and a range includes both its ends.

import { field, type NumberField, type Values } from "../core/field.ts";

type Options = Partial<Omit<NumberField, "kind">>;

/** Keeps every sum and product of them exact. */
export const LARGEST = 1_000_000;
/** A minute. */
export const LONGEST = 3600;

export const count = (options?: Options): NumberField =>
  field.number({ integer: true, min: 0, max: LARGEST, ...options });
export const length = (options?: Options): NumberField => count({ min: -LARGEST, unit: "mm", step: 10, ...options });
export const speed = (options?: Options): NumberField => count({ min: -LARGEST, unit: "mm/f", ...options });
export const frames = (options?: Options): NumberField => count({ max: LONGEST, unit: "f", ...options });

const frame = frames({ default: 1, min: 1 });
const range = { from: frame, to: frames({ help: "The last frame. 0 is the end of the move." }) };

const STANCES = ["standing", "crouching", "airborne"] as const;
export const MOVE_KINDS = ["normal", "special", "super", "throw", "movement", "projectile"] as const;

/** A projectile is fired, so what says how a fighter starts and ends a move means nothing to it. */
const performed = { kind: MOVE_KINDS.filter((kind) => kind !== "projectile") };

export const boxFields = {
  type: field.enum(["hitbox", "hurtbox", "colbox"], {
    help: "A hitbox attacks, a hurtbox can be hit, and a colbox pushes.",
  }),
  ...range,
  minX: length({ label: "Min X" }),
  maxX: length({ label: "Max X", default: 500 }),
  minY: length({ label: "Min Y" }),
  maxY: length({ label: "Max Y", default: 500 }),
  z: length({ help: "The centre in depth." }),
  halfDepth: length({ min: 0, help: "0 makes a 2D box, which meets others at any depth." }),
};

export const attackFields = {
  level: field.enum(["high", "low", "overhead", "unblockable", "throw"], {
    help: "Any guard stops a high attack. A low one needs a crouch, and an overhead needs standing.",
  }),
  damage: count({ default: 50, step: 5 }),
  chip: count({ help: "Damage through a block." }),
  hitstun: frames({ default: 15, help: "For a throw, how long it holds." }),
  blockstun: frames({ default: 11 }),
  hitstop: frames({ default: 8, help: "How long both freeze." }),
  knockback: speed({ default: 50 }),
  blockKnockback: speed({ default: 50 }),
  launch: speed({ min: 0, help: "Upward speed on a hit." }),
  knockdown: field.boolean(),
  meter: count({ default: 40, step: 5, help: "What the attacker gains. Half on a block." }),
  tech: frames({ default: 10, when: { level: ["throw"] }, help: "How long the defender has to break the throw." }),
  followUp: field.string({
    names: "move",
    help: "The move that the attacker starts on a hit, such as a throw's toss.",
  }),
  hitSound: field.asset("sound", { help: "The fighter's own, if empty." }),
  hitEffect: field.asset("prefab", { help: "The fighter's own, if empty." }),
};

export const moveFields = {
  kind: field.enum(MOVE_KINDS, { help: "Cancels may name a kind. A projectile is fired by another move." }),
  input: field.string({ when: performed, help: "Numpad notation, such as 5L, 2M, 236L/M, [4]6H, L+M or 66." }),
  states: field.list(field.enum(STANCES), {
    default: ["standing", "crouching"],
    when: performed,
    help: "Where it can start.",
  }),
  cost: count({ step: 50, when: performed, help: "The meter that it takes." }),
  frames: frames({ default: 20, min: 1, help: "How long it lasts." }),
  next: field.string({ names: "move", when: performed, help: "The move that follows when it ends." }),
  landing: frames({ when: performed, help: "Recovery after it lands. Landing ends a move." }),
  body: field.enum([...STANCES, "none"], {
    when: performed,
    help: "Whose hurtboxes and colbox it has beside its own.",
  }),
  clip: field.asset("clip", { help: "For a model." }),
  stretch: field.boolean({ help: "Fits the clip to the move's length, instead of playing it at its own speed." }),
  spriteClip: field.string({
    names: "sprite clip",
    help: "A clip of the sprite's sheet. The one with the move's name, if empty.",
  }),
  spriteFrames: field.list(field.group({ from: frame, frame: count({ help: "Of the sheet." }) }), {
    help: "In place of a sprite clip.",
  }),
  look: field.asset("prefab", { when: { kind: ["projectile"] } }),
  boxes: field.list(field.group(boxFields)),
  attack: field.group(attackFields),
  rearm: field.list(frame, { help: "Frames on which the attack may hit again." }),
  velocity: field.list(field.group({ from: frame, x: speed(), y: speed() }), {
    help: "Each sets the speed, which lasts until the next. Gravity acts in the air.",
  }),
  cancels: field.list(
    field.group({
      ...range,
      on: field.enum(["contact", "hit", "always"], { help: "Contact is a hit or a block." }),
      into: field.list(field.string({ names: "move or kind" }), { help: "Names or kinds of moves." }),
    }),
  ),
  invulnerable: field.list(field.group({ ...range, against: field.enum(["all", "strikes", "throws", "projectiles"]) })),
  projectiles: field.list(
    field.group({ frame, move: field.string({ names: "projectile" }), x: length(), y: length() }),
  ),
  sounds: field.list(
    field.group({ frame, sound: field.asset("sound"), volume: field.number({ default: 1, min: 0, step: 0.1 }) }),
  ),
  effects: field.list(
    field.group({
      frame,
      prefab: field.asset("prefab"),
      x: length(),
      y: length(),
      lasts: frames({ default: 30, min: 1 }),
    }),
  ),
};

export type MoveValues = Values<typeof moveFields>;
export type BoxValues = Values<typeof boxFields>;
export type AttackValues = Values<typeof attackFields>;

/** Whether a range of a move includes a frame. */
export function covers({ from, to }: { from: number; to: number }, frame: number): boolean {
  return frame >= from && (to === 0 || frame <= to);
}
