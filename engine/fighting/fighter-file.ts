// A `.fighter` file: numbers for the whole fighter, and moves by name. It holds only what differs from its base.

import type { AssetEntry, AssetRef, Catalog } from "../core/assets.ts";
import { field, type Values } from "../core/field.ts";
import { FileError } from "../core/problem.ts";
import { isAssetRef, isPlain, type Plain } from "../core/values.ts";
import { count, frames, length, speed } from "./move-fields.ts";

/**
 * The moves that the engine enters by itself, each with the one whose clip and boxes it borrows while it has none. A
 * file gives them a look and boxes like any other move's.
 */
export const STATES = {
  idle: null,
  walk: "idle",
  walkBack: "walk",
  crouch: "idle",
  takeOff: "crouch",
  jump: "idle",
  land: "crouch",
  block: "idle",
  blockLow: "crouch",
  hurt: "idle",
  hurtLow: "crouch",
  held: "hurt",
  fall: "jump",
  down: "crouch",
  getUp: "crouch",
  intro: "idle",
  win: "idle",
} as const;

export type StateName = keyof typeof STATES;

export const isState = (name: string): name is StateName => Object.hasOwn(STATES, name);

export const fighterFields = {
  base: field.asset("fighter", { help: "Whatever this file leaves out comes from there." }),
  name: field.string({ help: "The file's, if empty." }),
  color: field.color({ help: "For menus and the HUD." }),
  portrait: field.asset("image"),
  look: field.asset(["prefab", "model"], { help: "A sprite or a model, with its feet at the origin." }),
  turn: field.number({ unit: "°", help: "Turns the look about y, until it faces +x." }),
  script: field.asset("script", { help: "Runs on whichever entity is this fighter." }),
  health: count({ default: 1000, min: 1, step: 50 }),
  maxMeter: count({ default: 1000, step: 50 }),
  height: length({ default: 1700, min: 1, help: "Sizes the body while the states have no boxes." }),
  walkSpeed: speed({ default: 45, min: 0 }),
  backSpeed: speed({ default: 34, min: 0 }),
  jumpSpeed: speed({ default: 180, min: 0, help: "0 never jumps." }),
  jumpForward: speed({ default: 55, min: 0 }),
  gravity: speed({ default: 9, min: 1, unit: "mm/f²" }),
  flies: field.boolean({ help: "Ignores the ground: it always counts as standing, and up and down move it." }),
  friction: speed({ default: 5, min: 1, unit: "mm/f²", help: "Slows knockback." }),
  takeOffFrames: frames({ default: 3 }),
  downFrames: frames({ default: 24, min: 1, help: "How long it lies after a knockdown." }),
  getUpFrames: frames({ default: 18, min: 1 }),
  hitSound: field.asset("sound"),
  blockSound: field.asset("sound"),
  hitEffect: field.asset("prefab"),
  blockEffect: field.asset("prefab"),
  moves: field.data<Record<string, Plain | null>>({ default: {}, help: "By name. Null takes away one of the base's." }),
};

export type FighterValues = Values<typeof fighterFields>;

/** Objects merge member by member. Anything else, a list too, replaces the base's. */
export function inherit(base: Plain, own: Plain): Plain {
  const merged = new Map(Object.entries(base));
  for (const [name, value] of Object.entries(own)) {
    const under = merged.get(name);
    merged.set(name, isPlain(value) && isPlain(under) && !isAssetRef(value) ? inherit(under, value) : value);
  }
  return Object.fromEntries(merged);
}

/** A fighter's file and its bases, nearest first. */
export function lineageOf(catalog: Catalog, fighter: AssetRef | string): AssetEntry<Plain>[] {
  const lineage: AssetEntry<Plain>[] = [];
  for (let ref: unknown = typeof fighter === "string" ? { asset: fighter } : fighter; isAssetRef(ref); ) {
    const entry = catalog.find(ref) as AssetEntry<Plain> | undefined;
    const path = lineage.at(-1)?.path ?? ref.path ?? ref.asset;
    if (!entry) throw new FileError(path, lineage.length > 0 ? "Its base is missing." : "This fighter is missing.");
    if (entry.kind !== "fighter" || !entry.data) throw new FileError(path, `${entry.path} is not a usable fighter.`);
    if (lineage.includes(entry)) throw new FileError(path, "It inherits from itself.");
    lineage.push(entry);
    ref = entry.data.base;
  }
  return lineage;
}

/** Files in stored form, nearest first, as one. */
export function flatten(files: readonly Plain[]): Plain {
  return files.reduceRight(inherit, {});
}
