// Edits to a `.fighter` file in stored form. Each keeps the file to what differs from its base.

import { isEqual } from "../../../engine/core/equal.ts";
import type { Fields } from "../../../engine/core/field.ts";
import { isPlain, type Plain } from "../../../engine/core/values.ts";
import { fighterFields, inherit, isState } from "../../../engine/fighting/fighter-file.ts";
import { attackFields, moveFields } from "../../../engine/fighting/move-fields.ts";

/** A file, and all its bases flattened into one. */
export interface Layers {
  own: Plain;
  base: Plain;
}

/** The names of the sprite clips that could show a move. */
type Clips = readonly string[];

/** Where a set of fields lies in a file: at its top, in a move, or in a move's attack. */
export type Group = readonly [] | readonly ["moves", string] | readonly ["moves", string, "attack"];

export const fieldsOf = (group: Group): Fields => (group[2] ? attackFields : group[0] ? moveFields : fighterFields);

export function valueAt(file: Plain, path: readonly string[]): unknown {
  return path.reduce<unknown>((at, key) => (isPlain(at) && Object.hasOwn(at, key) ? at[key] : undefined), file);
}

export function groupAt(file: Plain, path: readonly string[]): Plain {
  const value = valueAt(file, path);
  return isPlain(value) ? value : {};
}

/** Undefined takes the member out, with the objects that this leaves empty. */
function withValue(file: Plain, [key, ...below]: readonly string[], value: unknown): Plain {
  const member = below.length > 0 ? withValue(groupAt(file, [key]), below, value) : value;
  const isGone = member === undefined || (below.length > 0 && Object.keys(member as Plain).length === 0);
  const { [key]: _, ...others } = file;
  return isGone ? others : { ...file, [key]: member };
}

export function hasMove(file: Plain, name: string): boolean {
  return isState(name) || isPlain(valueAt(file, ["moves", name]));
}

/** Undefined, or the value that it would inherit, takes the field out of the file. */
export function setField({ own, base }: Layers, group: Group, name: string, value: unknown): Plain {
  const under = valueAt(base, [...group, name]);
  const isInherited = isEqual(value, under === undefined ? fieldsOf(group)[name].default : under);
  const edited = withValue(own, [...group, name], isInherited ? undefined : value);
  const move = group[1];
  const isLost = move !== undefined && !hasMove(base, move) && !hasMove(edited, move);
  return isLost ? putMove(edited, move, {}) : edited;
}

export function putMove(own: Plain, name: string, move: Plain): Plain {
  return withValue(own, ["moves", name], move);
}

export function revertMove(own: Plain, name: string): Plain {
  return withValue(own, ["moves", name], undefined);
}

/** The base's moves that the file has deleted. */
export function hiddenMoves({ own, base }: Layers): string[] {
  return Object.entries(groupAt(own, ["moves"])).flatMap(([name, move]) =>
    move === null && hasMove(base, name) ? name : [],
  );
}

export function removeMove({ own, base }: Layers, name: string): Plain {
  return withValue(own, ["moves", name], hasMove(base, name) ? null : undefined);
}

/** All of a move, ready to go under another name. A sprite clip is found by the move's name, so that is written down. */
export function copyOf({ own, base }: Layers, name: string, clips: Clips): Plain {
  const move = groupAt(inherit(base, own), ["moves", name]);
  return move.spriteClip || move.clip || !clips.includes(name) ? move : { ...move, spriteClip: name };
}

/** The fields of a move that name other moves, after a renaming. */
function mentions(move: Plain, from: string, to: string): Plain {
  const swap = (name: unknown): unknown => (name === from ? to : name);
  const each = (list: unknown, change: (item: Plain) => Plain): unknown =>
    Array.isArray(list) ? list.map((item) => (isPlain(item) ? change(item) : item)) : list;
  return {
    next: swap(move.next),
    cancels: each(move.cancels, (cancel) =>
      Array.isArray(cancel.into) ? { ...cancel, into: cancel.into.map(swap) } : cancel,
    ),
    projectiles: each(move.projectiles, (shot) => (shot.move === from ? { ...shot, move: to } : shot)),
  };
}

/** Writes into `own` whatever names `from` among the moves of `source`, with `to` in its place. */
function renameMentions(own: Plain, source: Plain, from: string, to: string): Plain {
  let edited = own;
  for (const [name, move] of Object.entries(groupAt(source, ["moves"]))) {
    if (!isPlain(move)) continue;
    for (const [key, value] of Object.entries(mentions(move, from, to))) {
      if (!isEqual(value, move[key])) edited = withValue(edited, ["moves", name, key], value);
    }
    if (valueAt(move, ["attack", "followUp"]) === from) {
      edited = withValue(edited, ["moves", name, "attack", "followUp"], to);
    }
  }
  return edited;
}

/** It keeps its place in the file. */
function renameKey(own: Plain, from: string, to: string): Plain {
  if (valueAt(own, ["moves", from]) === undefined) return own;
  const moves = Object.entries(groupAt(own, ["moves"])).filter(([name]) => name !== to);
  return { ...own, moves: Object.fromEntries(moves.map(([name, move]) => [name === from ? to : name, move])) };
}

export function renameMove(layers: Layers, from: string, to: string, clips: Clips): Plain {
  const { own, base } = layers;
  const moved = removeMove({ own: putMove(renameKey(own, from, to), to, copyOf(layers, from, clips)), base }, from);
  return renameMentions(moved, inherit(base, moved), from, to);
}

/** For a file whose base has renamed a move. */
export function followRename(own: Plain, from: string, to: string): Plain {
  const moved = renameKey(own, from, to);
  return renameMentions(moved, moved, from, to);
}
