// Turns where the user puts an element into its fields. All lengths are the UI's pixels.

import { type Anchor, anchorShare } from "../../../../engine/canvas/anchors.ts";
import type { Plain } from "../../../../engine/core/values.ts";
import type { Pair } from "../../../../engine/core/vector.ts";
import { setField } from "../../../../engine/document/entity-edits.ts";
import type { Box } from "../../../../engine/ui/boxes.ts";
import { UiElement } from "../../../../engine/ui/components.ts";
import { paddingOf, stretches } from "../../../../engine/ui/layout.ts";
import { editScene, moveInTree } from "../../../state/scene-actions.ts";
import type { ShownScreen } from "./mode.ts";

/** A stretch of one axis. */
export type Span = [start: number, length: number];

/** An element as it was when a drag began. */
export interface Start {
  id: string;
  anchor: Anchor;
  position: Pair;
  size: Pair;
  spans: Span[];
  /** Of its parent, less padding. */
  rooms: Span[];
  stretched: boolean[];
  /** Its parent's. */
  scale: number;
}

const AXES = [0, 1];

export function startOf(box: Box, screen: ShownScreen): Start {
  const { entity, element, parent } = box;
  const roomOn = (axis: number): Span =>
    parent
      ? [parent.at[axis] + paddingOf(parent, axis), parent.size[axis] - 2 * paddingOf(parent, axis)]
      : [0, axis ? screen.height : screen.width];
  return {
    id: entity.id,
    anchor: element.anchor,
    position: element.position.toJSON(),
    size: element.size.toJSON(),
    spans: AXES.map((axis) => [box.at[axis], box.size[axis]]),
    rooms: AXES.map(roomOn),
    stretched: AXES.map((axis) => stretches(box, axis)),
    scale: parent?.scale ?? 1,
  };
}

function write(label: string, starts: readonly Start[], valuesOf: (start: Start) => Plain): void {
  editScene(label, (draft) => {
    for (const start of starts) {
      for (const [name, value] of Object.entries(valuesOf(start))) setField(draft, start.id, UiElement, name, value);
    }
  });
}

function whole(value: number): number {
  return Math.round(value) || 0;
}

export function move(starts: readonly Start[], by: readonly number[]): void {
  write("Move", starts, ({ position, scale }) => ({
    position: AXES.map((axis) => whole(position[axis] + by[axis] / scale)),
  }));
}

/** `sides` has −1 or 1 for the edge that is dragged on each axis, or 0. The opposite edge stays. */
export function resize(start: Start, sides: readonly number[], by: readonly number[], isInLayout: boolean): void {
  const { anchor, position, size, spans, scale } = start;
  const grown = AXES.map((axis) => Math.max(1 - spans[axis][1], (by[axis] * sides[axis]) / scale));
  const shift = (axis: number): number => grown[axis] * (anchorShare(anchor, axis) - (sides[axis] < 0 ? 1 : 0));
  write("Resize", [start], () => ({
    size: AXES.map((axis) => (sides[axis] ? whole(spans[axis][1] + grown[axis]) : size[axis])),
    position: AXES.map((axis) => whole(position[axis] + (isInLayout ? 0 : shift(axis)))),
  }));
}

/** It stays where it is. */
export function reanchor(start: Start, anchor: Anchor): void {
  const { spans, rooms } = start;
  const offset = (axis: number): number =>
    spans[axis][0] - rooms[axis][0] - (rooms[axis][1] - spans[axis][1]) * anchorShare(anchor, axis);
  write("Set Anchor", [start], () => ({ anchor, position: AXES.map(offset).map(whole) }));
}

/** Puts a child of a row or column in another's place. */
export function reorder(box: Box, place: Box): void {
  const siblings = box.entity.parent?.children ?? [];
  const [from, to] = [box, place].map(({ entity }) => siblings.indexOf(entity));
  if (to >= 0) moveInTree([box.entity.id], { parent: box.entity.parent?.id, before: siblings[to + +(to > from)]?.id });
}

/** The nearest way, within `reach`, to line up an end or the middle of `moved` with one of another span. */
export function snap(moved: Span, others: readonly Span[], reach: number): { by: number; at: number } | undefined {
  const marksOf = ([start, length]: Span): number[] => [start + length / 2, start, start + length];
  return others
    .flatMap(marksOf)
    .flatMap((at) => marksOf(moved).map((own) => ({ by: at - own, at })))
    .filter(({ by }) => Math.abs(by) <= reach)
    .sort((a, b) => Math.abs(a.by) - Math.abs(b.by))[0];
}
