// Widths are settled first and heights second, since wrapping makes heights depend on widths. For each axis, sizes
// are gathered from the leaves up, and then places are handed out from the screen down.

import { anchorShare } from "../canvas/anchors.ts";
import { type FontInfo, tableWidth } from "../canvas/text/widths.ts";
import { wrapText } from "../canvas/text/wrap.ts";
import type { Catalog } from "../core/assets.ts";
import { clamp } from "../core/scalar.ts";
import type { Pair, XY } from "../core/vector.ts";
import { framesOf } from "../render/sheet.ts";
import type { Box } from "./boxes.ts";

/** Of controls that have nothing to fit. */
const BAR_SIZE = [240, 16];
const SLIDER_SIZE = [240, 28];
const TEXT_BOX_WIDTH = 240;

function along({ x, y }: XY, axis: number): number {
  return axis ? y : x;
}

export function stretches({ element: { stretch } }: Box, axis: number): boolean {
  return stretch === "both" || stretch === (axis ? "height" : "width");
}

/** Text keeps this far from a control's edges where its element gives no padding. */
export function paddingOf({ element, text, button, textBox }: Box, axis: number): number {
  return along(element.padding, axis) || (text && (button || textBox) ? text.size * (axis ? 0.35 : 0.6) : 0);
}

function textExtent(box: Box, axis: number, catalog: Catalog): number {
  if (!box.text) return 0;
  const { text, font, size, bold, wrap, lineHeight } = box.text;
  if (box.textBox) return axis ? size * lineHeight : TEXT_BOX_WIDTH;
  const entry = catalog.find(font);
  const info = entry?.kind === "font" ? (entry.data as FontInfo | undefined) : undefined;
  const string = `${text}`;
  const isOneLine = !string.includes("\n");
  if (isOneLine && !axis) return tableWidth(string, info, bold) * size;
  const width = wrap && axis && hasSetWidth(box) ? box.size[0] - 2 * paddingOf(box, 0) : Infinity;
  if (isOneLine && width === Infinity) return size * lineHeight;
  const measure = (line: string): number => tableWidth(line, info, bold) * size;
  const lines = wrapText(string, width, measure);
  return axis ? lines.length * size * lineHeight : lines.reduce((most, line) => Math.max(most, measure(line)), 0);
}

/** Otherwise it is as wide as its text, which then has no reason to wrap. */
export function hasSetWidth(box: Box): boolean {
  return box.element.size.x > 0 || stretches(box, 0);
}

/** In the pixels of its image. It needs nothing loaded. */
export function pictureSize({ entity, image }: Box): Pair | undefined {
  if (!image?.image) return undefined;
  const { frames } = framesOf(entity.game.resources.catalog, image.image);
  const { trim, width, height } = frames[clamp(Math.floor(image.frame) || 0, 0, frames.length - 1)];
  return trim?.size ?? [width, height];
}

function pictureExtent(box: Box, axis: number): number {
  const size = !box.text && pictureSize(box);
  if (!size) return 0;
  const [width, height] = size;
  if (axis) return (box.size[0] * height) / width;
  return box.element.size.y > 0 ? (box.element.size.y * width) / height : width;
}

function linesOf(children: readonly Box[]): Box[][] {
  const lines: Box[][] = [];
  for (const child of children) {
    lines[child.line] ??= [];
    lines[child.line].push(child);
  }
  return lines;
}

function largest(boxes: readonly Box[], axis: number): number {
  let most = 0;
  for (const { size } of boxes) most = Math.max(most, size[axis]);
  return most;
}

function total(sizes: readonly number[], gap: number): number {
  return sizes.reduce((sum, size) => sum + size + gap, -gap);
}

function flowsAlong({ layout }: Box, axis: number): boolean {
  return layout?.direction === (axis ? "column" : "row");
}

function childrenExtent(box: Box, axis: number): number {
  const { layout, children } = box;
  if (!layout || children.length === 0) return largest(children, axis);
  const sizes = flowsAlong(box, axis)
    ? children.map(({ size }) => size[axis])
    : linesOf(children).map((line) => largest(line, axis));
  return total(sizes, layout.gap);
}

function fittedSize(box: Box, axis: number, catalog: Catalog): number {
  const content = Math.max(textExtent(box, axis, catalog), childrenExtent(box, axis)) + 2 * paddingOf(box, axis);
  const least = box.bar ? BAR_SIZE[axis] : box.slider ? SLIDER_SIZE[axis] : pictureExtent(box, axis);
  return Math.max(content, least);
}

function placeIn(box: Box, axis: number, start: number, room: number, share: number): void {
  if (stretches(box, axis)) box.size[axis] = Math.max(0, room);
  box.at[axis] = start + (room - box.size[axis]) * share + along(box.element.position, axis);
}

function breakLines(children: readonly Box[], room: number, gap: number): void {
  let [line, used] = [0, 0];
  for (const child of children) {
    if (used > 0 && used + child.size[0] > room) [line, used] = [line + 1, 0];
    child.line = line;
    used += child.size[0] + gap;
  }
}

function placeLine(line: readonly Box[], axis: number, start: number, room: number, share: number, gap: number): void {
  const sizes = line.map(({ size }) => size[axis]);
  const spare = room - total(sizes, gap);
  const takers = line.filter((child) => stretches(child, axis)).length;
  let at = start + (takers ? 0 : spare * share);
  for (const child of line) {
    placeIn(child, axis, at, child.size[axis] + (stretches(child, axis) ? spare / takers : 0), 0);
    at += child.size[axis] + gap;
  }
}

function placeChildren(box: Box, axis: number): void {
  const { layout, children } = box;
  const start = box.at[axis] + paddingOf(box, axis);
  const room = box.size[axis] - 2 * paddingOf(box, axis);
  if (!layout) {
    for (const child of children) placeIn(child, axis, start, room, anchorShare(child.element.anchor, axis));
    return;
  }
  const { gap, wrap, align } = layout;
  const share = anchorShare(align, axis);
  if (flowsAlong(box, axis)) {
    if (wrap && !axis) breakLines(children, room, gap);
    for (const line of linesOf(children)) placeLine(line, axis, start, room, share, gap);
    return;
  }
  const lines = linesOf(children);
  const depths = lines.map((line) => (lines.length > 1 ? largest(line, axis) : room));
  let at = start + (room - total(depths, gap)) * share;
  for (const [index, line] of lines.entries()) {
    for (const child of line) placeIn(child, axis, at, depths[index], share);
    at += depths[index] + gap;
  }
}

function applyScale(box: Box): void {
  const { parent, at, size, rect, element } = box;
  const outer = parent?.scale ?? 1;
  box.scale = outer * element.scale;
  box.opacity = (parent?.opacity ?? 1) * element.opacity;
  rect.width = size[0] * box.scale;
  rect.height = size[1] * box.scale;
  rect.x = (parent ? parent.rect.x + (at[0] - parent.at[0]) * outer : at[0]) + (size[0] * outer - rect.width) / 2;
  rect.y = (parent ? parent.rect.y + (at[1] - parent.at[1]) * outer : at[1]) + (size[1] * outer - rect.height) / 2;
}

/** Places the boxes, which list parents first, on a screen of this size. */
export function layOut(boxes: readonly Box[], width: number, height: number, catalog: Catalog): void {
  for (let axis = 0; axis < 2; axis++) {
    for (let index = boxes.length - 1; index >= 0; index--) {
      const box = boxes[index];
      const given = along(box.element.size, axis);
      if (!axis) box.line = 0;
      box.size[axis] = given > 0 ? given : fittedSize(box, axis, catalog);
    }
    for (const box of boxes) {
      if (!box.parent) placeIn(box, axis, 0, axis ? height : width, anchorShare(box.element.anchor, axis));
      if (box.children.length > 0) placeChildren(box, axis);
    }
  }
  for (const box of boxes) applyScale(box);
}
