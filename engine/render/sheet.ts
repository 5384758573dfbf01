import type { AssetRef } from "../core/assets.ts";
import type { Pair } from "../core/vector.ts";

/** In the image's pixels, from its top left. */
export interface SheetFrame {
  name: string;
  x: number;
  y: number;
  /** As the frame is seen. A rotated one takes `height` × `width` of the image. */
  width: number;
  height: number;
  /** Stored turned a quarter clockwise. */
  rotated?: true;
  /** If blank edges were cut away: the size before, and where in it this rectangle lay. */
  trim?: { size: Pair; offset: Pair };
  /** In fractions of the untrimmed size, from the top left. */
  pivot?: Pair;
  /** Seconds. */
  duration: number;
}

export interface SheetAnimation {
  /** Indices of frames, in playing order. */
  frames: number[];
  /** How many times it plays. Without it, for ever. */
  repeat?: number;
}

/** The `data` of a sprite sheet's entry. */
export interface SheetInfo {
  image: AssetRef;
  frames: SheetFrame[];
  animations: Record<string, SheetAnimation>;
}
