import type { Canvas } from "../canvas/canvas.ts";
import type { TextStyle } from "../canvas/styles.ts";
import { beginsRightToLeft } from "../canvas/text/typeface.ts";
import type { Box } from "./boxes.ts";
import { paddingOf } from "./layout.ts";
import type { UiService } from "./ui.ts";

const BLINK_TICKS = 32;
const FAINT = 0.4;

/** Draws the stretch of a text box's text that fits around the caret. `ui` is given while it has the focus. */
export function paintTyping(canvas: Canvas, box: Box, ui: UiService | undefined): void {
  if (!box.text || !box.textBox) return;
  const { text, font, size, bold, color } = box.text;
  const style: TextStyle = { font, size, bold, color };
  const [padding, middle] = [paddingOf(box, 0), box.size[1] / 2];
  const shown = text || box.textBox.placeholder;
  const [from, to] = ui?.state.isSpelling ? [text.length - 1, text.length] : text && ui ? ui.state.selection : [0, 0];
  const widthOf = (start: number, end: number): number => canvas.measureText(shown.slice(start, end), style).width;
  const fits = (start: number, end: number): boolean => widthOf(start, end) <= box.size[0] - 2 * padding;
  const next = (at: number): number => at + ((shown.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);
  // It grows outwards from the caret, so the work follows what is seen and not the text's length.
  let [start, end] = [Math.min(to, shown.length), Math.min(to, shown.length)];
  while (start > 0 && fits(start - 1, end)) start--;
  if (start > 0 && next(start - 1) > start) start++;
  while (end < shown.length && fits(start, next(end))) end = next(end);
  const isMirrored = beginsRightToLeft(shown);
  const xOf = (at: number): number => {
    const along = padding + widthOf(start, Math.max(start, at));
    return isMirrored ? box.size[0] - along : along;
  };

  const { opacity } = canvas;
  canvas.opacity = opacity * FAINT;
  if (from < to) canvas.rect(xOf(from), middle - size * 0.6, xOf(to) - xOf(from), size * 1.2, color);
  if (text) canvas.opacity = opacity;
  canvas.text(shown.slice(start, end), xOf(start), middle, {
    ...style,
    align: isMirrored ? "center-right" : "center-left",
  });
  canvas.opacity = opacity;
  if (ui && from === to && ui.game.tick % (2 * BLINK_TICKS) < BLINK_TICKS) {
    canvas.rect(xOf(to) - 1, middle - size * 0.55, 2, size * 1.1, color);
  }
}
