import type { Atlas, AtlasSpot } from "./atlas.ts";

/** Text is measured once at this size, so that lines break in the same places at any zoom. */
const MEASURED_PIXELS = 200;
const MAX_SIDE = 4096;
const MAX_MEASURED = 20_000;
/** Small letters are painted at this many offsets within a pixel, which keeps their spacing even. */
export const PHASES = 4;

/** Scripts whose characters neither join nor change order: Latin, Greek, Cyrillic, Han, kana and Hangul. */
const SEPARATE =
  /^[ -\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u20a0-\u20bf\u3000-\u3029\u3041-\u3096\u309b-\u9fff\uac00-\ud7a3\uff00-\uff9d]*$/;
const BEGINS_RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;
/** From here on, characters are not kerned. */
const SQUARE_FROM = 0x3000;

/** Whether a line can be set one character at a time. Any other is shaped by the browser, and painted whole. */
export function isSeparate(line: string): boolean {
  return SEPARATE.test(line);
}

export function beginsRightToLeft(line: string): boolean {
  return BEGINS_RIGHT_TO_LEFT.test(line);
}

/** A painted character or line. Its place is in pixels from the start of the baseline. */
export interface Glyph extends AtlasSpot {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A typeface at one size in pixels, either filled or as an outline. */
export class Strike {
  /** By code and phase, or by line. `null` has no ink. */
  readonly #glyphs = new Map<number | string, Glyph | null>();

  constructor(
    private readonly typeface: Typeface,
    private readonly pixels: number,
    private readonly outline: number,
  ) {}

  character(code: number, phase: number): Glyph | null {
    const key = code * PHASES + phase;
    const glyph = this.#glyphs.get(key);
    return glyph === undefined ? this.#paint(key, String.fromCharCode(code), phase / PHASES, "#fff") : glyph;
  }

  line(line: string, color: string): Glyph | null {
    const glyph = this.#glyphs.get(color + line);
    return glyph === undefined ? this.#paint(color + line, line, 0, color) : glyph;
  }

  #paint(key: number | string, text: string, shift: number, color: string): Glyph | null {
    const { outline, typeface } = this;
    const context = typeface.contextAt(this.pixels, text);
    const ink = context.measureText(text);
    const margin = Math.ceil(outline) + 2;
    const left = -Math.ceil(ink.actualBoundingBoxLeft) - margin;
    const top = -Math.ceil(ink.actualBoundingBoxAscent) - margin;
    const width = Math.min(Math.ceil(ink.actualBoundingBoxRight) + margin - left, MAX_SIDE);
    const height = Math.min(Math.ceil(ink.actualBoundingBoxDescent) + margin - top, MAX_SIDE);
    let glyph: Glyph | null = null;
    if (text.trim() && width > 0 && height > 0) {
      const { canvas } = context;
      if (canvas.width < width || canvas.height < height) {
        Object.assign(canvas, { width: Math.max(canvas.width, width), height: Math.max(canvas.height, height) });
        typeface.contextAt(this.pixels, text);
      }
      Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: outline * 2, lineJoin: "round" });
      context.clearRect(0, 0, width, height);
      if (outline) context.strokeText(text, shift - left, -top);
      context.fillText(text, shift - left, -top);
      const { texture, u0, v0, u1, v1 } = typeface.atlas.add(context.getImageData(0, 0, width, height));
      glyph = { texture, u0, v0, u1, v1, left, top, width, height };
    }
    this.#glyphs.set(key, glyph);
    return glyph;
  }
}

/** A font in one weight, as the browser measures and paints it. Lengths are in ems. */
export class Typeface {
  readonly capHeight: number;
  /** By pair of codes, or by line. */
  readonly #widths = new Map<number | string, number>();
  /** The same for pairs of ASCII characters, which most text is. */
  readonly #asciiSteps = new Float32Array(128 * 128).fill(Number.NaN);
  readonly #strikes = new Map<number, Strike>();
  #atlasVersion = 0;

  constructor(
    readonly atlas: Atlas,
    private readonly context: OffscreenCanvasRenderingContext2D,
    private readonly family: string,
    private readonly bold: boolean,
  ) {
    this.capHeight = this.contextAt(MEASURED_PIXELS, "H").measureText("H").actualBoundingBoxAscent / MEASURED_PIXELS;
  }

  contextAt(pixels: number, text: string): OffscreenCanvasRenderingContext2D {
    return Object.assign(this.context, {
      font: `${this.bold ? "bold " : ""}${pixels}px ${this.family}`,
      direction: beginsRightToLeft(text) ? "rtl" : "ltr",
      textAlign: "left",
      textRendering: "geometricPrecision",
    });
  }

  /** From a character to the next, with their kerning. `next` is 0 at the end. */
  step(code: number, next: number): number {
    const known = (code | next) < 128 ? this.#asciiSteps[(code << 7) | next] : this.#widths.get((code << 16) | next);
    if (known !== undefined && !Number.isNaN(known)) return known;
    const [first, second] = [String.fromCharCode(code), String.fromCharCode(next)];
    const isKerned = next > 0 && code < SQUARE_FROM && next < SQUARE_FROM;
    const step = isKerned ? this.#measure(first + second) - this.#measure(second) : this.#measure(first);
    if ((code | next) < 128) this.#asciiSteps[(code << 7) | next] = step;
    else this.#widths.set((code << 16) | next, step);
    return step;
  }

  width(line: string): number {
    if (!isSeparate(line)) return this.#measure(line);
    let ems = 0;
    for (let at = 1; at <= line.length; at++) {
      ems += this.step(line.charCodeAt(at - 1), at < line.length ? line.charCodeAt(at) : 0);
    }
    return ems;
  }

  /** Both are in pixels, and are taken to the nearest half. */
  strike(pixels: number, outline: number): Strike {
    if (this.#atlasVersion !== this.atlas.version) this.#strikes.clear();
    this.#atlasVersion = this.atlas.version;
    const [halves, outlineHalves] = [Math.round(pixels * 2), Math.ceil(outline * 2)];
    const key = halves + outlineHalves * MAX_SIDE;
    let strike = this.#strikes.get(key);
    if (!strike) {
      strike = new Strike(this, halves / 2, outlineHalves / 2);
      this.#strikes.set(key, strike);
    }
    return strike;
  }

  #measure(text: string): number {
    let ems = this.#widths.get(text);
    if (ems === undefined) {
      if (this.#widths.size > MAX_MEASURED) this.#widths.clear();
      ems = this.contextAt(MEASURED_PIXELS, text).measureText(text).width / MEASURED_PIXELS;
      this.#widths.set(text, ems);
    }
    return ems;
  }
}
