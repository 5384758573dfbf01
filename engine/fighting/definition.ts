// A fighter's file, made ready to run. It is not state: an edit makes a new one, and a match goes on with that.

import type { AssetRef } from "../core/assets.ts";
import type { Fields } from "../core/field.ts";
import { clamp } from "../core/scalar.ts";
import { notState } from "../core/state.ts";
import { isPlain, type Plain, runningValues } from "../core/values.ts";
import type { Box } from "./boxes.ts";
import { type FighterValues, fighterFields, isState, STATES, type StateName } from "./fighter-file.ts";
import { type BoxValues, boxFields, covers, type MoveValues, moveFields } from "./move-fields.ts";
import { type Command, parseCommand } from "./notation.ts";

export interface Move extends MoveValues {
  readonly name: string;
  readonly isState: boolean;
  readonly command: Command | undefined;
  /** Of two inputs that both match, the higher wins. */
  readonly priority: number;
  /** The last frame on which it attacks or fires, or 0. Being hit up to then is a counter hit. */
  readonly lastActive: number;
  /** Those that it has from another move. */
  bodyBoxes: readonly BoxValues[];
  /** Its own clip or that of a state which it borrows from. */
  shownClip: AssetRef | null;
  /** The sheet's clips that may show it, best first. */
  spriteClips: readonly string[];
}

export interface FighterDefinition extends Omit<FighterValues, "moves"> {
  readonly [notState]: true;
  /** Every state is here, whether or not the file has it. */
  readonly moves: ReadonlyMap<string, Move>;
  /** The moves that have an input, highest priority first. */
  readonly commands: readonly Move[];
}

const BODIES = { standing: "idle", crouching: "crouch", airborne: "jump" } as const;
/** The bottom and top of each body, in hundredths of the fighter's height. */
const BODY_SPANS: Partial<Record<string, readonly number[]>> = { idle: [0, 100], crouch: [0, 64], jump: [20, 90] };
const RANKS = { projectile: 0, normal: 0, movement: 1, throw: 2, special: 3, super: 4 };

/** A file may hold any number, and the simulation only whole ones. */
function makeWhole(fields: Fields, values: Plain): void {
  const whole = (field: Fields[string], value: unknown): unknown => {
    if (field.kind === "list") return (value as unknown[]).map((item) => whole(field.item, item));
    if (field.kind === "group") makeWhole(field.fields, value as Plain);
    if (field.kind !== "number" || !field.integer) return value;
    return clamp(Math.round(value as number), field.min ?? -Infinity, field.max ?? Infinity) | 0;
  };
  for (const name in fields) values[name] = whole(fields[name], values[name]);
}

function commandOf(input: string): Command | undefined {
  try {
    return parseCommand(input);
  } catch {
    // The importer reports it. The rest of the fighter still works.
    return undefined;
  }
}

const countBits = (bits: number): number => bits.toString(2).replaceAll("0", "").length;

function compileMove(name: string, stored: Plain): Move {
  const values = runningValues(moveFields, stored);
  makeWhole(moveFields, values);
  const command = isState(name) || values.kind === "projectile" ? undefined : commandOf(values.input);
  const { steps = [], buttons = 0, isAny } = command ?? {};
  const narrowness = steps.length === 1 ? 9 - countBits(steps[0].accepts) : 0;
  const activeUntil = values.boxes.filter(({ type }) => type === "hitbox").map(({ to }) => to || values.frames);
  return {
    ...values,
    name,
    isState: isState(name),
    command,
    priority: ((RANKS[values.kind] * 32 + (isAny ? 1 : countBits(buttons))) * 32 + steps.length) * 16 + narrowness,
    lastActive: [...activeUntil, ...values.projectiles.map(({ frame }) => frame)].reduce((a, b) => Math.max(a, b), 0),
    bodyBoxes: [],
    shownClip: values.clip,
    spriteClips: [values.spriteClip || name],
  };
}

function defaultBody(height: number, [bottom, top]: readonly number[]): BoxValues[] {
  const part = (hundredths: number): number => Math.round((height * hundredths) / 100);
  const box = (type: string, halfWidth: number, maxY: number): BoxValues =>
    runningValues(boxFields, { type, minX: -halfWidth, maxX: halfWidth, minY: part(bottom), maxY });
  return [box("hurtbox", part(18), part(top)), box("colbox", part(16), part(top - 15))];
}

/** `stored` is a file with its bases flattened in. What is wrong in it gives way to defaults. */
export function compileFighter(stored: Plain): FighterDefinition {
  const values = runningValues(fighterFields, stored);
  makeWhole(fighterFields, values);
  const given = isPlain(stored.moves) ? stored.moves : {};
  const moves = new Map<string, Move>();
  const bodyOf = (name: string): BoxValues[] => {
    const { bodyBoxes, boxes } = moves.get(name) as Move;
    return [...bodyBoxes, ...boxes].filter(({ type }) => type !== "hitbox");
  };
  // Each state comes after the one that it borrows from.
  for (const name of Object.keys(STATES) as StateName[]) {
    const move = compileMove(name, isPlain(given[name]) ? given[name] : {});
    const lender = moves.get(STATES[name] ?? "");
    const span = BODY_SPANS[name];
    const body = span ? defaultBody(values.height, span) : bodyOf(lender?.name as string);
    move.bodyBoxes = body.filter(({ type }) => move.boxes.every((box) => box.type !== type));
    move.shownClip ??= lender?.shownClip ?? null;
    move.spriteClips = [...move.spriteClips, ...(lender?.spriteClips ?? [])];
    moves.set(name, move);
  }
  for (const [name, own] of Object.entries(given)) {
    if (isState(name) || !isPlain(own)) continue;
    const move = compileMove(name, own);
    if (move.body !== "none" && move.kind !== "projectile") move.bodyBoxes = bodyOf(BODIES[move.body]);
    moves.set(name, move);
  }
  const commands = [...moves.values()].filter(({ command }) => command).sort((a, b) => b.priority - a.priority);
  return { ...values, [notState]: true, moves, commands };
}

/** A move's own boxes on a frame, after those of its body. */
export function boxesAt(move: Move, frame: number): BoxValues[] {
  const boxes: BoxValues[] = [];
  for (const box of move.bodyBoxes) if (covers(box, move.isState ? frame : 1)) boxes.push(box);
  for (const box of move.boxes) if (covers(box, frame)) boxes.push(box);
  return boxes;
}

export function toBox({ minX, maxX, minY, maxY, z, halfDepth }: BoxValues): Box {
  const box = { minX, maxX, minY, maxY };
  return halfDepth > 0 ? { ...box, minZ: z - halfDepth, maxZ: z + halfDepth } : box;
}
