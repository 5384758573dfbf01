import { Matrix4, ShapeUtils, Vector2 } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Pair } from "../core/vector.ts";
import { ADDITIVE } from "../shader/glsl/quads.ts";
import { type Anchor, anchorShare } from "./anchors.ts";
import { packed } from "./colors.ts";
import type { FunctionShader } from "./function-shader.ts";
import { drawPicture } from "./images.ts";
import { Plane } from "./plane.ts";
import { type QuadSink, Recording } from "./recording.ts";
import type { ImageStyle, LineStyle, ShapeStyle, TextStyle } from "./styles.ts";
import type { Supplies } from "./supplies.ts";
import { setLine } from "./text/set-line.ts";
import { wrapText } from "./text/wrap.ts";

const WHITE = "#ffffff";
const LINE_HEIGHT = 1.25;
const WORLD_RESOLUTION: Pair = [128, 128];
const step = /* @__PURE__ */ new Matrix4();

function styleOf<Style extends { color?: string }>(style: Style | string = WHITE): Style {
  return typeof style === "string" ? ({ color: style } as Style) : style;
}

/** What a script's `draw` gets. It starts in the world, in metres with y up, at the depth of the script's entity. */
export class Canvas {
  /** The screen's size, in the pixels that UI uses. */
  width = 0;
  height = 0;
  /** The game's time at this frame, which lies between two ticks. */
  time = 0;
  /** Fades all that follows. */
  opacity = 1;
  /** @internal From the screen's pixels to the device's. */
  readonly toDevice = new Matrix4();
  /** @internal Where the entity that draws is seen. */
  readonly local = new Matrix4();
  /** @internal From the world to device pixels, in y. */
  readonly view = new Matrix4();
  /** @internal */
  readonly world = new Recording();
  readonly #screen: QuadSink;
  readonly #supplies: Supplies;
  readonly #plane = new Plane(this.world);
  #anchor: Anchor = "center";
  readonly #saved: [matrix: Matrix4, isScreen: boolean, anchor: Anchor, opacity: number][] = [];

  /** @internal */
  constructor(screen: QuadSink, supplies: Supplies) {
    this.#screen = screen;
    this.#supplies = supplies;
  }

  /** Draws on the screen, in pixels with y down, from one of nine points. */
  setAnchor(anchor: Anchor): void {
    this.#use(this.toDevice, true, anchor);
    this.translate(this.width * anchorShare(anchor, 0), this.height * anchorShare(anchor, 1));
  }

  /** Draws in the world, at the entity's depth. */
  setWorld(): void {
    this.#use(step.makeTranslation(0, 0, this.local.elements[14]), false, "center");
  }

  /** Draws in the entity's own space, so that it moves, turns and scales with it. */
  setLocal(): void {
    this.#use(this.local, false, "center");
  }

  translate(x: number, y: number): void {
    this.#plane.matrix.multiply(step.makeTranslation(x, y, 0));
  }

  /** From x towards y: clockwise on the screen, and anticlockwise in the world. */
  rotate(degrees: number): void {
    this.#plane.matrix.multiply(step.makeRotationZ((degrees * Math.PI) / 180));
  }

  scale(x: number, y: number = x): void {
    this.#plane.matrix.multiply(step.makeScale(x, y, 1));
  }

  /** Keeps the space and opacity for `restore`. */
  save(): void {
    this.#saved.push([this.#plane.matrix.clone(), this.#plane.isScreen, this.#anchor, this.opacity]);
  }

  restore(): void {
    const saved = this.#saved.pop();
    if (!saved) throw new Error("restore() needs a save() before it.");
    this.#use(saved[0], saved[1], saved[2]);
    this.opacity = saved[3];
  }

  /** @internal */
  reset(): void {
    this.#saved.length = 0;
    this.opacity = 1;
    this.setWorld();
  }

  /** (x, y) is the corner with the lowest coordinates: the top left on the screen, the bottom left in the world. */
  rect(x: number, y: number, width: number, height: number, style?: ShapeStyle | string): void {
    const { color = WHITE, radius = 0, stroke = 0 } = styleOf(style);
    const { unit } = this.#plane;
    this.#plane.rect(x, y, width, height).box(packed(color, this.opacity), radius * unit, stroke * unit);
  }

  circle(x: number, y: number, radius: number, style?: ShapeStyle | string): void {
    const { color = WHITE, stroke = 0 } = styleOf(style);
    const quad = this.#plane.quad(x - radius, y - radius, radius * 2, 0, 0, radius * 2);
    quad.ellipse(packed(color, this.opacity), stroke * this.#plane.unit);
  }

  line(x0: number, y0: number, x1: number, y1: number, style?: LineStyle | string): void {
    const plane = this.#plane;
    const { color = WHITE, width = plane.isScreen ? 2 : 0.05, round } = styleOf(style);
    const length = Math.hypot(x1 - x0, y1 - y0);
    // Half the width, along the line.
    const [x, y] = length ? [((x1 - x0) * width) / length / 2, ((y1 - y0) * width) / length / 2] : [width / 2, 0];
    const cap = round ? 1 : 0;
    plane
      .quad(x0 + y - x * cap, y0 - x - y * cap, x1 - x0 + 2 * x * cap, y1 - y0 + 2 * y * cap, -2 * y, 2 * x)
      .box(packed(color, this.opacity), width * cap * plane.unit);
  }

  /** It may be concave, but must not cross itself. */
  polygon(points: readonly Pair[], style?: ShapeStyle | string): void {
    const { color = WHITE, stroke } = styleOf(style);
    if (stroke) {
      for (const [at, to] of points.entries()) {
        this.line(...(points.at(at - 1) as Pair), ...to, { color, width: stroke, round: true });
      }
      return;
    }
    const corners = points.map(([x, y]) => new Vector2(x, y));
    for (const triangle of ShapeUtils.triangulateShape(corners, [])) {
      const [a, b, c] = triangle.map((at) => corners[at]);
      this.#plane.quad(a.x, a.y, b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y).triangle(packed(color, this.opacity));
    }
  }

  /** Takes an image or sheet, by reference or path, or a function shader. */
  image(
    image: AssetRef | string | FunctionShader | null,
    x: number,
    y: number,
    width: number,
    height: number,
    style: ImageStyle = {},
  ): void {
    const plane = this.#plane;
    const color = packed(style.color ?? WHITE, this.opacity);
    if (typeof image === "function") {
      const drawn = [width, height].map((side) => Math.max(1, Math.ceil(Math.abs(side))));
      const [across, down] = style.resolution ?? (plane.isScreen ? drawn : WORLD_RESOLUTION);
      const texture = this.#supplies.shade(image, across, down, style.cache);
      plane.rect(x, y, width, height).image(texture, 0, 1, 1, 0, color, style.additive ? ADDITIVE : 0);
    } else if (image) drawPicture(plane, this.#supplies.picture(image), [x, y, width, height], color, style);
  }

  text(text: string | number, x: number, y: number, given?: TextStyle | string): void {
    const style = styleOf(given);
    const typeface = this.#supplies.fonts.typeface(style.font, style.bold ?? false);
    if (!typeface) return;
    const plane = this.#plane;
    const { color = WHITE, align = this.#anchor, lineHeight = LINE_HEIGHT, width, outline = 0 } = style;
    const size = this.#sizeOf(style);
    const lines = wrapText(`${text}`, (width || Infinity) / size, (line) => typeface.width(line));
    const across = anchorShare(align, 0) * size;
    // Capitals are centred in their line, whatever the font claims to need above and below.
    const first = (0.5 - lines.length * anchorShare(align, 1)) * lineHeight + typeface.capHeight / 2;
    const density = this.#densityAt(x, y);
    const isScaled = Math.abs(density - this.toDevice.elements[5]) > 1e-6;
    for (let pass = outline > 0 ? 0 : 1; pass < 2; pass++) {
      const ink = packed(pass ? color : (style.outlineColor ?? "#000"), this.opacity);
      const lineStyle = { typeface, size, density, isScaled, color: ink, outline: pass ? 0 : outline };
      for (let at = 0; at < lines.length; at++) {
        const left = across ? x - typeface.width(lines[at]) * across : x;
        setLine(plane, lines[at], left, y + (first + at * lineHeight) * size * plane.down, lineStyle);
      }
    }
  }

  /** The room that `text` would take. It differs between machines, so use it only for drawing. */
  measureText(text: string, style: TextStyle = {}): { width: number; height: number } {
    const typeface = this.#supplies.fonts.typeface(style.font, style.bold ?? false);
    const size = this.#sizeOf(style);
    const measure = (line: string): number => (typeface?.width(line) ?? 0) * size;
    const lines = wrapText(text, style.width || Infinity, measure);
    return { width: Math.max(...lines.map(measure)), height: lines.length * size * (style.lineHeight ?? LINE_HEIGHT) };
  }

  #sizeOf({ size }: TextStyle): number {
    return size ?? (this.#plane.isScreen ? 24 : 0.5);
  }

  #use(matrix: Matrix4, isScreen: boolean, anchor: Anchor): void {
    const plane = this.#plane;
    plane.matrix.copy(matrix);
    plane.isScreen = isScreen;
    plane.sink = isScreen ? this.#screen : this.world;
    this.#anchor = anchor;
  }

  /** Device pixels for a unit at a point. */
  #densityAt(x: number, y: number): number {
    const { unit, isScreen, matrix } = this.#plane;
    if (isScreen) return unit;
    const [m, view] = [matrix.elements, this.view.elements];
    let distance = view[15];
    for (let axis = 0; axis < 3; axis++)
      distance += view[axis * 4 + 3] * (m[12 + axis] + m[axis] * x + m[4 + axis] * y);
    return distance > 0 ? (unit * Math.hypot(view[1], view[5], view[9])) / distance : 0;
  }
}
