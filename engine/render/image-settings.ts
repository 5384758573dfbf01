import type { AssetRef } from "../core/assets.ts";
import { field, type Values } from "../core/field.ts";
import type { Pair } from "../core/vector.ts";

export const imageFields = {
  colorSpace: field.enum(["srgb", "linear"], { help: "Linear is for data, such as normal and roughness maps." }),
  filter: field.enum(["linear", "nearest"], { help: "Nearest keeps pixel art crisp." }),
  wrap: field.enum(["repeat", "clamp", "mirror"]),
  wrapV: field.enum(["same", "repeat", "clamp", "mirror"], { label: "Wrap vertically" }),
  mipmaps: field.boolean({ default: true, help: "Smaller copies that stop distant surfaces from shimmering." }),
  anisotropy: field.number({
    default: 1,
    min: 1,
    max: 16,
    integer: true,
    when: { mipmaps: [true] },
    help: "Higher values keep floors sharp at a low angle.",
  }),
  maxSize: field.number({
    min: 0,
    max: 16_384,
    integer: true,
    unit: "px",
    label: "Maximum size",
    help: "A longer side is scaled down to this in builds. 0 keeps the size.",
  }),
  pixelsPerUnit: field.number({ default: 100, min: 0.001, help: "How many pixels of a sprite make a metre." }),
};

/** The `data` of an image's entry. Its `file` is in a format that browsers decode, unless it has `hdr`. */
export interface ImageInfo extends Omit<Values<typeof imageFields>, "maxSize"> {
  /** Of the source, so that a maximum size moves no frame and resizes no sprite. */
  width: number;
  height: number;
  /** The size of the `file`, which is gzipped RGBA half floats with the bottom row first. */
  hdr?: Pair;
  /** Its frames, if its import settings cut it up. */
  sheet?: AssetRef;
}
