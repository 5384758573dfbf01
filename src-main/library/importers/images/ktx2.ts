import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";
import { type Pixels, refuseOversize } from "./pixels.ts";

interface Ktx2File {
  isValid(): boolean;
  startTranscoding(): boolean;
  transcodeImage(into: Uint8Array, ...levelLayerFaceFormatFlagsAndChannels: number[]): number;
  close(): void;
  delete(): void;
}

interface Basis {
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
  initializeBasis(): void;
}

const BASIS_RGBA32 = 13;
/** By Vulkan format: the 8-bit ones, plain and sRGB. */
const CHANNELS: Record<number, number> = { 9: 1, 15: 1, 16: 2, 22: 2, 23: 3, 29: 3, 37: 4, 43: 4 };
const ZSTANDARD = 2;
const LINEAR_TRANSFER = 1;

let basis: Promise<Basis> | undefined;

/** three ships the transcoder as a classic script inside an ES module package, so it cannot be imported. */
async function loadBasis(): Promise<Basis> {
  const require = createRequire(import.meta.url);
  const file = require.resolve("three/examples/jsm/libs/basis/basis_transcoder.js");
  const script = compileFunction(`${await readFile(file, "utf8")}\nreturn BASIS;`, ["require", "__dirname"]);
  const module: Basis = await script(require, dirname(file))();
  module.initializeBasis();
  return module;
}

async function transcode(bytes: Uint8Array, into: Uint8Array): Promise<void> {
  basis ??= loadBasis();
  // Not a Buffer: the transcoder calls its argument's constructor, which for one prints a deprecation warning.
  const file = new (await basis).KTX2File(new Uint8Array(bytes));
  try {
    if (!file.isValid() || !file.startTranscoding() || !file.transcodeImage(into, 0, 0, 0, BASIS_RGBA32, 0, -1, -1)) {
      throw new Error("its Basis data is damaged");
    }
  } finally {
    file.close();
    file.delete();
  }
}

/** The first level of the first image. */
export async function decodeKtx2(bytes: Uint8Array): Promise<Pixels & { isLinear: boolean }> {
  const container = (await import("ktx-parse")).read(new Uint8Array(bytes));
  const { pixelWidth: width, pixelHeight: height, vkFormat, supercompressionScheme } = container;
  refuseOversize(width, height);
  const data = new Uint8Array(width * height * 4);
  const result = {
    width,
    height,
    data,
    isLinear: container.dataFormatDescriptor[0].transferFunction === LINEAR_TRANSFER,
  };
  if (vkFormat === 0) return transcode(bytes, data).then(() => result);

  const channels = CHANNELS[vkFormat];
  if (!channels) throw new Error(`Vulkan format ${vkFormat} is not read. Save it as ETC1S, UASTC or 8-bit RGBA`);
  let source: Uint8Array = container.levels[0].levelData;
  if (supercompressionScheme === ZSTANDARD) {
    const decoder = new (await import("three/addons/libs/zstddec.module.js")).ZSTDDecoder();
    await decoder.init();
    source = decoder.decode(source, container.levels[0].uncompressedByteLength);
  } else if (supercompressionScheme) source = (await import("node:zlib")).inflateSync(source);
  if (source.length < width * height * channels) throw new Error("it ends early");
  for (let pixel = 0; pixel < width * height; pixel++) {
    data[pixel * 4 + 3] = 255;
    for (let channel = 0; channel < channels; channel++) data[pixel * 4 + channel] = source[pixel * channels + channel];
  }
  return result;
}
