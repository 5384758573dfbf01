import type { Plane } from "../plane.ts";
import { type Glyph, isSeparate, PHASES, type Typeface } from "./typeface.ts";

/** Larger text is painted at this size and enlarged. */
const MAX_PIXELS = 512;
/** Above this size, whole pixels place letters well enough. */
const PHASED_BELOW = 32;
/** Large text that swells is not painted again at every size, which would churn the atlas. */
const MAX_SCALED_EXACT = 48;
const MAX_LINE_PIXELS = 4000;
const HAS_OWN_COLORS = /\p{Extended_Pictographic}|\p{RI}/u;

export interface Lettering {
  typeface: Typeface;
  size: number;
  /** Device pixels for one of the plane's units. */
  density: number;
  /** The plane has been scaled, as by a tween, so the next frame may want another size. */
  isScaled: boolean;
  /** Packed. */
  color: number;
  /** 0 fills the letters. */
  outline: number;
}

/** Off the grid, sizes go up in steps of √2, so that zooming paints few and shrinks none by much. */
function steppedSize(pixels: number): number {
  return Math.round(2 ** (Math.ceil(Math.log2(Math.min(Math.max(pixels, 4), MAX_PIXELS)) * 2) / 2));
}

function put(plane: Plane, glyph: Glyph | null, x: number, y: number, scale: number, color: number): void {
  if (!glyph) return;
  const { texture, u0, v0, u1, v1, left, top, width, height } = glyph;
  const down = scale * plane.down;
  const quad = scale
    ? plane.quad(x + left * scale, y + top * down, width * scale, 0, 0, height * down)
    : plane.sink.place(x + left, y + top, 0, width, 0, 0, 0, height, 0);
  quad.image(texture, u0, v0, u1, v1, color);
}

/** Draws one line from the start of its baseline. On the grid, each of its pixels lands on one of the screen's. */
export function setLine(plane: Plane, line: string, x: number, y: number, style: Lettering): void {
  const { typeface, size, density, isScaled, color, outline } = style;
  const separate = isSeparate(line);
  const wanted = size * density;
  const most = separate ? MAX_PIXELS : Math.min(MAX_PIXELS, MAX_LINE_PIXELS / typeface.width(line));
  const isExact = plane.isOnGrid && wanted <= (isScaled ? Math.min(most, MAX_SCALED_EXACT) : most);
  const pixels = isExact ? wanted : Math.min(steppedSize(wanted), Math.floor(most));
  if (!(pixels >= 1)) return;
  const strike = typeface.strike(pixels, Math.min(outline / size, 1) * pixels);
  // Exact text is placed in device pixels, which `put` is told by a scale of 0.
  const scale = isExact ? 0 : size / pixels;
  const m = plane.matrix.elements;
  let pen = isExact ? Math.round(m[12] + m[0] * x) : x;
  const baseline = isExact ? Math.round(m[13] + m[5] * y) : y;
  if (!separate) {
    // A tint would spoil an emoji, so the letters around one are painted in their colour.
    const isBaked = !outline && HAS_OWN_COLORS.test(line);
    const glyph = strike.line(line, isBaked ? `#${(color >>> 8).toString(16).padStart(6, "0")}` : "#ffffff");
    put(plane, glyph, pen, baseline, scale, isBaked ? color | ~255 : color);
    return;
  }
  const phases = pixels < PHASED_BELOW ? PHASES : 1;
  for (let at = 1; at <= line.length; at++) {
    const code = line.charCodeAt(at - 1);
    const spot = isExact ? Math.round(pen * phases) / phases : pen;
    const whole = isExact ? Math.floor(spot) : spot;
    put(plane, strike.character(code, ((spot - whole) * PHASES) | 0), whole, baseline, scale, color);
    pen += typeface.step(code, at < line.length ? line.charCodeAt(at) : 0) * (isExact ? wanted : size);
  }
}
