import type { AssetRef, Catalog } from "../core/assets.ts";
import type { Pair } from "../core/vector.ts";
import type { Tileset } from "../tilemap/tileset.ts";
import type { ImageInfo } from "./image-settings.ts";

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
  /** In place of the frames' own durations. */
  fps?: number;
}

/** The `data` of a sprite sheet's entry. */
export interface SheetInfo {
  image: AssetRef;
  frames: SheetFrame[];
  animations: Record<string, SheetAnimation>;
  tileset?: Tileset;
}

/** An image or a sheet, seen alike. */
export interface Frames extends Omit<SheetInfo, "image"> {
  image: AssetRef | null;
  info: Pick<ImageInfo, "width" | "height" | "pixelsPerUnit">;
}

const ONE_METRE = { width: 1, height: 1, pixelsPerUnit: 1 };
const NO_CLIPS = {};
const wholeFrames = new WeakMap<object, SheetFrame[]>();

/** An image that is not cut up has one frame. One that is missing is a square metre. */
export function framesOf(catalog: Catalog, ref: AssetRef | null): Frames {
  const entry = catalog.find(ref);
  const cut = entry?.kind === "sheet" ? entry : catalog.find((entry?.data as ImageInfo | undefined)?.sheet);
  const sheet = cut?.data as SheetInfo | undefined;
  const image = sheet?.image ?? ref;
  const found = catalog.find(image);
  const info = (found?.kind === "image" && (found.data as ImageInfo | undefined)) || ONE_METRE;
  if (sheet?.frames.length) return { ...sheet, info };
  const { width, height } = info;
  const frames = wholeFrames.get(info) ?? [{ name: "", x: 0, y: 0, width, height, duration: 1 }];
  wholeFrames.set(info, frames);
  return { image, info, frames, animations: NO_CLIPS };
}
