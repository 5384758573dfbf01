import { messageOf } from "../../../engine/core/problem.ts";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import { type ImageInfo, imageFields } from "../../../engine/render/image-settings.ts";
import { cutSheet, slicingFields } from "../../../engine/sprite/slicing.ts";
import type { ImportedAsset, Importer, ImportResult } from "../importer.ts";

/** A larger image gets a thumbnail of this size. A smaller one is its own. */
const THUMBNAIL_SIDE = 256;

type Size = [width: number, height: number];
type Converted = Pick<ImportedAsset, "payload" | "thumbnail"> & { size: Size; facts?: Partial<ImageInfo> };

function fitted({ width, height }: { width: number; height: number }, side: number): Size {
  const scale = Math.min(1, side / Math.max(width, height));
  return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
}

async function convertHdr(bytes: Uint8Array, maxSide: number): Promise<Converted> {
  const { decodeHdr, packHdr, shrinkHdr, toneMap } = await import("./images/hdr.ts");
  const { encodePng } = await import("./images/decode.ts");
  const pixels = decodeHdr(bytes);
  const hdr = fitted(pixels, maxSide);
  return {
    size: [pixels.width, pixels.height],
    facts: { hdr, colorSpace: "linear" },
    payload: { bytes: packHdr(shrinkHdr(pixels, ...hdr)), extension: "half" },
    thumbnail: encodePng(toneMap(shrinkHdr(pixels, ...fitted(pixels, THUMBNAIL_SIDE)))),
  };
}

async function convert(bytes: Uint8Array, maxSide: number, settings: Plain): Promise<Converted> {
  const { openPicture, resized, thumbnailOf } = await import("./images/decode.ts");
  const picture = await openPicture(bytes);
  const { width, height, browserFormat } = picture;
  const longest = Math.max(width, height);
  const encode = (): NonNullable<ImportedAsset["payload"]> => {
    const image = resized(picture, ...fitted(picture, maxSide), settings.filter === "nearest");
    const isJpeg = bytes[0] === 0xff;
    return isJpeg ? { bytes: image.jpegSync(92), extension: "jpg" } : { bytes: image.pngSync(), extension: "png" };
  };
  return {
    size: [width, height],
    facts: picture.isLinear && !settings.colorSpace ? { colorSpace: "linear" } : {},
    payload: browserFormat && longest <= maxSide ? { bytes, extension: browserFormat } : encode(),
    thumbnail: longest > THUMBNAIL_SIDE ? thumbnailOf(picture, ...fitted(picture, THUMBNAIL_SIDE)) : undefined,
  };
}

export async function importImage(bytes: Uint8Array, settings: Plain): Promise<ImportResult> {
  const { maxSize, ...values } = runningValues(imageFields, settings);
  const maxSide = maxSize >= 1 ? maxSize : Infinity;
  const isHdr = Buffer.from(bytes.subarray(0, 2)).toString() === "#?";
  const { size, facts, ...files } = await (isHdr
    ? convertHdr(bytes, maxSide)
    : convert(bytes, maxSide, settings)
  ).catch((error) => {
    if (error instanceof RangeError && error.message.includes("limits")) throw error;
    throw new Error(`This is not a readable image: ${messageOf(error).replace(/^THREE\.\w+: |\.$/g, "")}.`);
  });
  const [width, height] = size;
  const data: ImageInfo = { ...values, width, height, ...facts };
  return { ...files, data, info: { width, height } };
}

export const imageImporter: Importer = {
  extensions: ["png", "jpg", "jpeg", "webp", "bmp", "tga", "hdr", "ktx2"],
  kind: "image",
  version: 4,
  settings: { ...imageFields, ...slicingFields },
  async run({ path, bytes, settings }) {
    const image = await importImage(bytes, settings);
    const slicing = runningValues(slicingFields, settings);
    if (slicing.sheet === "none") return image;
    const { faults, ...sheet } = cutSheet(image.data as ImageInfo, slicing);
    return {
      ...image,
      data: { ...(image.data as ImageInfo), sheet: { asset: `${path}#sheet` } },
      problems: faults.map((message) => ({ severity: "warning", path, message })),
      info: { ...image.info, frames: sheet.frames.length },
      parts: { sheet: { kind: "sheet", data: { ...sheet, image: { asset: path } } } },
    };
  },
};
