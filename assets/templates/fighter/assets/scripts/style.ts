import type { AssetRef, Canvas } from "diorama";

export const INK = "#1a1030";
export const GOLD = "#ffc23d";
export const RED = "#ff3b4e";

type TextStyle = Exclude<Parameters<Canvas["text"]>[3], string | undefined>;

/** Outlined, so that it reads over any stage. */
export function lettering(
  font: AssetRef | null,
  size: number,
  color = "#ffffff",
  align: TextStyle["align"] = "center",
): TextStyle {
  return { font, size, color, align, outline: Math.max(2, size / 16), outlineColor: INK };
}

/** A bar from `from` to `to` along x, whose ends lean by `lean` pixels. */
export function slab(
  canvas: Canvas,
  from: number,
  to: number,
  y: number,
  height: number,
  lean: number,
  color: string,
): void {
  if (from === to) return;
  canvas.polygon(
    [
      [from + lean, y],
      [to + lean, y],
      [to, y + height],
      [from, y + height],
    ],
    color,
  );
}
