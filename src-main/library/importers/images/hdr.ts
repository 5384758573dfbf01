import { gzipSync } from "node:zlib";
import { DataUtils, FloatType } from "three";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { linearToSrgb } from "../../../../engine/core/color.ts";
import { type Pixels, refuseOversize } from "./pixels.ts";

const LARGEST_HALF = 65_504;

/** The loader fills in what a cut file lacks. A packed row has a 4-byte mark, then runs for each of 4 channels. */
function endOfPixels(bytes: Uint8Array, start: number, width: number, height: number): number {
  if (width < 8 || bytes[start] !== 2 || bytes[start + 1] !== 2) return start + width * height * 4;
  let end = start;
  for (let row = 0; row < height; row++) {
    end += 4;
    for (let left = width * 4; left > 0; ) {
      if (end >= bytes.length) return Infinity;
      const count = bytes[end];
      left -= count > 128 ? count - 128 : count;
      end += count > 128 ? 2 : 1 + count;
    }
  }
  return end;
}

export function decodeHdr(bytes: Uint8Array): Pixels<Float32Array> {
  const header = /^.*?^-Y (\d+) \+X (\d+)\s*?\n/ms.exec(Buffer.from(bytes.subarray(0, 65_536)).toString("latin1"));
  if (!header) throw new Error("its header gives no size");
  const [width, height] = [Number(header[2]), Number(header[1])];
  refuseOversize(width, height);
  if (endOfPixels(bytes, header[0].length, width, height) > bytes.length) throw new Error("it ends early");
  return new HDRLoader().setDataType(FloatType).parse(new Uint8Array(bytes).buffer) as Pixels<Float32Array>;
}

/** Averages, so that a small bright sun keeps its energy. */
export function shrinkHdr(source: Pixels<Float32Array>, width: number, height: number): Pixels<Float32Array> {
  if (width === source.width && height === source.height) return source;
  const data = new Float32Array(width * height * 4);
  for (let y = 0, from = 0; y < source.height; y++) {
    const row = Math.floor((y * height) / source.height) * width;
    for (let x = 0; x < source.width; x++) {
      const to = (row + Math.floor((x * width) / source.width)) * 4;
      for (let channel = 0; channel < 4; channel++) data[to + channel] += source.data[from++];
    }
  }
  // Every alpha was 1, so their sum counts the pixels.
  return { width, height, data: data.map((sum, at) => sum / data[at | 3]) };
}

/** Gzipped half floats with the bottom row first, ready for the GPU. */
export function packHdr({ width, height, data }: Pixels<Float32Array>): Uint8Array {
  const halves = new Uint16Array(data.length);
  for (let y = 0, from = 0; y < height; y++) {
    const start = (height - 1 - y) * width * 4;
    for (let at = 0; at < width * 4; at++)
      halves[start + at] = DataUtils.toHalfFloat(Math.min(data[from++], LARGEST_HALF));
  }
  return gzipSync(halves, { level: 2 });
}

export function toneMap({ width, height, data }: Pixels<Float32Array>): Pixels {
  const toByte = (value: number, at: number): number => 255 * (at % 4 === 3 ? 1 : linearToSrgb(value / (value + 0.6)));
  return { width, height, data: Uint8Array.from(data, toByte) };
}
