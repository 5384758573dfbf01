import { MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE } from "../../limits.ts";

/** Four values a pixel, with the top row first. */
export interface Pixels<Data = Uint8Array> {
  width: number;
  height: number;
  data: Data;
}

/** Call it with what the header says, before decoding. */
export function refuseOversize(width: number, height: number): void {
  if (Math.max(width, height) <= MAX_IMAGE_SIDE && width * height <= MAX_IMAGE_PIXELS) return;
  throw new RangeError(
    `This image is ${width} × ${height}. The limits are ${MAX_IMAGE_SIDE} a side and ${MAX_IMAGE_PIXELS / 2 ** 20} megapixels.`,
  );
}
