// The lists of a move whose items lie on its timeline.

import type { Plain } from "../../../engine/core/values.ts";
import type { Move } from "../../../engine/fighting/definition.ts";
import { covers } from "../../../engine/fighting/move-fields.ts";
import type { MoveItem } from "../../state/move-editor.ts";

export type ListName = MoveItem["list"];

interface Track {
  title: string;
  /** The member that holds an item's frame. A range has `from` and `to`, and a bare item is its frame. */
  timing: "range" | "from" | "frame" | "bare";
}

export const TRACKS: Readonly<Record<ListName, Track>> = {
  boxes: { title: "Box", timing: "range" },
  cancels: { title: "Cancel", timing: "range" },
  invulnerable: { title: "Invulnerable", timing: "range" },
  velocity: { title: "Velocity", timing: "from" },
  spriteFrames: { title: "Sprite Frame", timing: "from" },
  rearm: { title: "Rearm", timing: "bare" },
  projectiles: { title: "Projectile", timing: "frame" },
  sounds: { title: "Sound", timing: "frame" },
  effects: { title: "Effect", timing: "frame" },
};

export const LISTS = Object.keys(TRACKS) as ListName[];
export const BOX_TITLES = { hitbox: "Hitbox", hurtbox: "Hurtbox", colbox: "Colbox" } as const;

/** A state lasts for as long as the game keeps it, so its timeline just shows enough. */
const STATE_FRAMES = 60;

export interface Span {
  from: number;
  to: number;
}

export function lengthOf({ isState, frames }: Move): number {
  return isState ? Math.max(frames, STATE_FRAMES) : frames;
}

export function itemsOf(move: Move, list: ListName): MoveItem[] {
  return move[list].map((_, index) => ({ list, index }));
}

export function isSameItem(one: MoveItem | undefined, other: MoveItem): boolean {
  return one?.list === other.list && one.index === other.index;
}

export function spanOf(move: Move, { list, index }: MoveItem): Span {
  const { timing } = TRACKS[list];
  const item = move[list][index] as Record<string, number>;
  if (timing === "range") return { from: item.from, to: item.to || lengthOf(move) };
  const frame = timing === "bare" ? Number(item) : item[timing];
  return { from: frame, to: frame };
}

/** An item in stored form, put on other frames. A range that lasts to the move's end goes on doing so. */
export function retimed(move: Move, list: ListName, item: unknown, { from, to }: Span): unknown {
  const { timing } = TRACKS[list];
  if (timing === "bare") return from;
  if (timing !== "range") return { ...(item as Plain), [timing]: from };
  const staysOpen = !(item as Plain).to && to === lengthOf(move);
  return { ...(item as Plain), from, ...(!staysOpen && { to }) };
}

/** Such as "Hitbox 2", which counts among the hitboxes only. */
export function titleOf(move: Move, { list, index }: MoveItem): string {
  if (list !== "boxes") return `${TRACKS[list].title} ${index + 1}`;
  const { type } = move.boxes[index];
  return `${BOX_TITLES[type]} ${move.boxes.slice(0, index + 1).filter((box) => box.type === type).length}`;
}

export interface Phase extends Span {
  name: "startup" | "active" | "gap" | "recovery";
}

/** Empty for a move that never attacks. */
export function phasesOf(move: Move): Phase[] {
  const hitboxes = move.boxes.filter(({ type }) => type === "hitbox");
  const isActive = Array.from(
    { length: lengthOf(move) },
    (_, at) => hitboxes.some((box) => covers(box, at + 1)) || move.projectiles.some(({ frame }) => frame === at + 1),
  );
  const [first, last] = [isActive.indexOf(true), isActive.lastIndexOf(true)];
  const phases: Phase[] = [];
  for (let at = 0; first >= 0 && at < isActive.length; at++) {
    const name = isActive[at] ? "active" : at < first ? "startup" : at > last ? "recovery" : "gap";
    const open = phases.at(-1);
    if (open?.name === name) open.to++;
    else phases.push({ name, from: at + 1, to: at + 1 });
  }
  return phases;
}
