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

function fromPixels({ data, width, height }: Pixels): Picture {
  return { width, height, open: () => Transformer.fromRgbaPixels(data, width, height) };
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
  // The decoder fills in what a cut JPEG lacks. The last scan must be followed by the end marker.
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (type === "jpg" && buffer.indexOf("ffd9", buffer.indexOf("ffda", 0, "hex"), "hex") < 0)
    throw new Error("it ends early");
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
