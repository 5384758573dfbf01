import type { AssetRef } from "../core/assets.ts";
import type { Pair, Quad } from "../core/vector.ts";
import type { Anchor } from "./anchors.ts";

export interface ShapeStyle {
  /** `#rrggbb`, `#rrggbbaa` or a CSS name. White by default. */
  color?: string;
  /** Draws only the edge, this thick. */
  stroke?: number;
  /** Of a rectangle's corners. */
  radius?: number;
}

export interface LineStyle {
  color?: string;
  /** By default 2 pixels on the screen, and 0.05 m in the world. */
  width?: number;
  /** Rounds its ends. */
  round?: boolean;
}

export interface TextStyle {
  color?: string;
  /** By default 24 pixels on the screen, and 0.5 m in the world. */
  size?: number;
  font?: AssetRef | string | null;
  bold?: boolean;
  /** Which point of the text sits at (x, y). By default the screen's anchor, and in the world "center". */
  align?: Anchor;
  /** Wraps at this width, unless it is 0. */
  width?: number;
  /** Times the size. */
  lineHeight?: number;
  outline?: number;
  outlineColor?: string;
}

export interface ImageStyle {
  /** A tint. */
  color?: string;
  /** Which frame of a sheet. */
  frame?: number;
  /** Adds light instead of covering. */
  additive?: boolean;
  /** Makes it a nine-slice: left, top, right and bottom, in the image's pixels. */
  border?: Quad;
  /** Units for each pixel of the border. */
  borderScale?: number;
  /** How many pixels a function shader has. By default the size that it is drawn at, and in the world 128 × 128. */
  resolution?: Pair;
  /** A function shader runs again only when this key changes. Without one it runs every frame. */
  cache?: string | number;
}
