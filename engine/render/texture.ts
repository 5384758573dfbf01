import {
  ClampToEdgeWrapping,
  DataTexture,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  RGBAFormat,
  SRGBColorSpace,
  Texture,
} from "three";
import type { AssetEntry } from "../core/assets.ts";
import type { Loader } from "../core/resources.ts";
import type { ImageInfo } from "./image-settings.ts";

const WRAPPING = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

async function decode(file: Blob, { hdr }: ImageInfo, options: ImageBitmapOptions): Promise<Texture> {
  if (hdr) {
    const halves = await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return new DataTexture(new Uint16Array(halves), ...hdr, RGBAFormat, HalfFloatType);
  }
  return new Texture(await createImageBitmap(file, { ...options, colorSpaceConversion: "none" }));
}

export async function loadTexture(
  entry: AssetEntry,
  bytes: () => Promise<ArrayBuffer>,
  options: ImageBitmapOptions,
): Promise<Texture> {
  const { colorSpace, filter, wrap, wrapV, mipmaps, anisotropy } = entry.data as ImageInfo;
  const texture = await decode(new Blob([await bytes()]), entry.data as ImageInfo, options);
  texture.anisotropy = anisotropy;
  texture.colorSpace = colorSpace === "srgb" ? SRGBColorSpace : NoColorSpace;
  texture.magFilter = filter === "nearest" ? NearestFilter : LinearFilter;
  texture.minFilter = mipmaps
    ? filter === "nearest"
      ? NearestMipmapLinearFilter
      : LinearMipmapLinearFilter
    : texture.magFilter;
  texture.generateMipmaps = mipmaps;
  texture.wrapS = WRAPPING[wrap];
  texture.wrapT = WRAPPING[wrapV === "same" ? wrap : wrapV];
  texture.needsUpdate = true;
  return texture;
}

export const textureLoader: Loader<Texture> = {
  kinds: ["image"],
  load: (entry, bytes) => loadTexture(entry, bytes, { imageOrientation: "flipY", premultiplyAlpha: "none" }),
  free(texture) {
    texture.dispose();
    (texture.image as Partial<ImageBitmap>).close?.();
  },
};

/** For data such as normals, whatever colour space the image was imported with. */
export const rawTextureLoader: Loader<Texture> = {
  kinds: ["image"],
  load: async (entry, bytes) => Object.assign(await textureLoader.load(entry, bytes), { colorSpace: NoColorSpace }),
  free: (texture) => textureLoader.free?.(texture),
};

function solid(red: number, green: number, blue: number): Texture {
  const texture = new DataTexture(Uint8Array.of(red, green, blue, 255), 1, 1);
  texture.needsUpdate = true;
  return texture;
}

export type BlankTextures = Record<"white" | "black" | "normal" | "missing", Texture>;

/** What a sampler reads while it has no texture. */
export function createBlankTextures(): BlankTextures {
  return {
    white: solid(255, 255, 255),
    black: solid(0, 0, 0),
    normal: solid(128, 128, 255),
    missing: solid(255, 0, 255),
  };
}
