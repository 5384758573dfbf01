import type { Component } from "../core/component.ts";
import { clamp } from "../core/scalar.ts";
import type { Picture } from "../quads/picture.ts";
import { packColor } from "../quads/quads.ts";
import type { Frames, SheetFrame } from "../render/sheet.ts";
import { ADDITIVE, TURNED } from "../shader/glsl/quads.ts";
import type { Sprite } from "./sprite.ts";

type SpriteQuad = Pick<Look, "left" | "bottom" | "width" | "height" | "repeats"> & { frame: SheetFrame };

/** Where a sprite's frame lies in its entity's space. */
export function quadOf(sheet: Frames, index: number, sprite: Component<typeof Sprite>): SpriteQuad {
  const { size, pivot, flipX, flipY, tiled, scroll } = sprite;
  const { frames, info } = sheet;
  const frame = frames[clamp(Math.floor(index) || 0, 0, frames.length - 1)];
  const trim = tiled ? undefined : frame.trim;
  const [wholeX, wholeY] = trim?.size ?? [frame.width, frame.height];
  const [offsetX, offsetY] = trim?.offset ?? [0, 0];
  const natural = 1 / info.pixelsPerUnit;
  // Metres a pixel. A stretched sprite with one side given keeps its proportions.
  const perX = size.x / wholeX || (!tiled && size.y / wholeY) || natural;
  const perY = size.y / wholeY || (!tiled && size.x / wholeX) || natural;
  const isCentred = pivot.x === 0.5 && pivot.y === 0.5;
  const [pivotX, pivotY] = isCentred && frame.pivot ? [frame.pivot[0], 1 - frame.pivot[1]] : [pivot.x, pivot.y];
  const [scaleX, scaleY] = [flipX ? -perX : perX, flipY ? -perY : perY];
  return {
    frame,
    left: (offsetX - pivotX * wholeX) * scaleX,
    bottom: (wholeY - offsetY - frame.height - pivotY * wholeY) * scaleY,
    width: frame.width * scaleX,
    height: frame.height * scaleY,
    repeats: tiled
      ? [perX / natural, perY / natural, -scroll.x / natural / wholeX, -scroll.y / natural / wholeY]
      : undefined,
  };
}

/** What a sprite's values come to. Sprites that look alike share one, so drawing many reads little memory. */
export class Look {
  // Each starts as a number, so that JavaScript engines keep it as one.
  /** The quad in the entity's space. A flipped side is negative. */
  readonly left: number = 0;
  readonly bottom: number = 0;
  readonly width: number = 0;
  readonly height: number = 0;
  readonly u0: number = 0;
  readonly v0: number = 0;
  readonly u1: number = 0;
  readonly v1: number = 0;
  readonly color: number = 0;
  readonly flags: number = 0;
  /** The arguments of `Quads.repeat`, if it is tiled. */
  readonly repeats: [number, number, number, number] | undefined;
  /** How much of the camera's position is added to its own. */
  readonly driftX: number = 0;
  readonly driftY: number = 0;
  /** No corner is further than this from the pivot. */
  readonly reach: number = 0;
  /** The picture's unit, while `Quads.drawNumber` equals `drawNumber`. */
  unit = 0;
  drawNumber = -1;

  constructor(
    readonly picture: Picture,
    index: number,
    sprite: Component<typeof Sprite>,
  ) {
    const { tint, blend, parallax } = sprite;
    const { frame, left, bottom, width, height, repeats } = quadOf(picture.sheet, index, sprite);
    this.left = left;
    this.bottom = bottom;
    this.width = width;
    this.height = height;
    [this.u0, this.v0, this.u1, this.v1] = picture.uvOf(frame);
    this.color = packColor(tint);
    this.flags = (frame.rotated ? TURNED : 0) | (blend === "additive" ? ADDITIVE : 0);
    this.repeats = repeats;
    this.driftX = 1 - parallax.x;
    this.driftY = 1 - parallax.y;
    const furthest = (from: number, length: number): number => Math.max(Math.abs(from), Math.abs(from + length));
    this.reach = Math.hypot(furthest(this.left, this.width), furthest(this.bottom, this.height));
  }
}

/** Equal for the sprites of one picture that can share a look. */
export function lookKey(index: number, sprite: Component<typeof Sprite>): string | number {
  const { size, pivot, flipX, flipY, tint, blend, tiled, scroll, parallax } = sprite;
  const isPlain =
    tint === "#ffffffff" &&
    blend === "normal" &&
    !tiled &&
    size.x === 0 &&
    size.y === 0 &&
    pivot.x === 0.5 &&
    pivot.y === 0.5 &&
    parallax.x === 1 &&
    parallax.y === 1;
  const basics = Math.floor(index) * 4 + (flipX ? 2 : 0) + (flipY ? 1 : 0);
  if (isPlain) return basics;
  return [
    basics,
    tint,
    blend,
    tiled,
    size.x,
    size.y,
    pivot.x,
    pivot.y,
    scroll.x,
    scroll.y,
    parallax.x,
    parallax.y,
  ].join();
}
