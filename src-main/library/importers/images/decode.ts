import { FastResizeFilter, ResizeFilterType, ResizeFit, Transformer } from "@napi-rs/image";
import { imageSize } from "image-size";
import { decodeKtx2 } from "./ktx2.ts";
import { type Pixels, refuseOversize } from "./pixels.ts";
import { decodeTga, isTga } from "./tga.ts";

export interface Picture {
  width: number;
  height: number;
  /** The file's format, if browsers show its bytes as they are. */
  browserFormat?: string;
  /** The file says that it holds data, not colours. */
  isLinear?: boolean;
  /** A transformer keeps the steps that it was given, so each use opens its own. */
  open(): Transformer;
}

const BROWSER_FORMATS = ["png", "jpg", "webp"];
/** EXIF orientations from this one up swap width and height. */
const FIRST_SIDEWAYS = 5;
/** JPEG markers from this one up begin metadata, such as EXIF. */
const FIRST_METADATA = 0xe0;

function fromPixels({ data, width, height }: Pixels): Picture {
  return { width, height, open: () => Transformer.fromRgbaPixels(data, width, height) };
}

/** The decoder fills in what a cut JPEG lacks. Its scans must be followed by the end marker. */
function isCutJpeg(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // The segments that come first may hold a thumbnail, which has markers of its own.
  let at = 2;
  while (at + 4 <= file.length && file[at] === 0xff && file[at + 1] >= FIRST_METADATA && file[at + 1] < 0xff) {
    at += 2 + file.readUInt16BE(at + 2);
  }
  const scan = file.indexOf("ffda", at, "hex");
  return scan < 0 || file.indexOf("ffd9", scan, "hex") < 0;
}

/** The format is told from the bytes, since textures often carry the wrong extension. */
export async function openPicture(bytes: Uint8Array): Promise<Picture> {
  if (Buffer.from(bytes.subarray(1, 7)).toString() === "KTX 20") {
    const pixels = await decodeKtx2(bytes);
    return { ...fromPixels(pixels), isLinear: pixels.isLinear };
  }
  if (isTga(bytes)) return fromPixels(await decodeTga(bytes));
  let header: ReturnType<typeof imageSize>;
  try {
    header = imageSize(bytes);
  } catch {
    throw new Error("it is not a whole PNG, JPEG, WebP, BMP, TGA, HDR or KTX2 file");
  }
  const { type = "", orientation = 1 } = header;
  refuseOversize(header.width, header.height);
  if (type === "jpg" && isCutJpeg(bytes)) throw new Error("it ends early");
  // Reading the metadata decodes every pixel, which finds any damage. The first use gets those pixels.
  const decoded = [new Transformer(bytes)];
  const { width, height } = decoded[0].metadataSync();
  if (orientation > 1) {
    const size = orientation < FIRST_SIDEWAYS ? { width, height } : { width: height, height: width };
    return { ...size, open: () => new Transformer(bytes).rotate() };
  }
  const browserFormat = BROWSER_FORMATS.includes(type) ? type : undefined;
  return { width, height, browserFormat, open: () => decoded.pop() ?? new Transformer(bytes) };
}

export function resized(picture: Picture, width: number, height: number, isCrisp = false): Transformer {
  if (width === picture.width && height === picture.height) return picture.open();
  return picture
    .open()
    .resize(width, height, isCrisp ? ResizeFilterType.Nearest : ResizeFilterType.Triangle, ResizeFit.Fill);
}

export function thumbnailOf(picture: Picture, width: number, height: number): Uint8Array {
  return picture.open().fastResize({ width, height, filter: FastResizeFilter.Box, fit: ResizeFit.Fill }).pngSync();
}

export function encodePng(pixels: Pixels): Uint8Array {
  return fromPixels(pixels).open().pngSync();
}
