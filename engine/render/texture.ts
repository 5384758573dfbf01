import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import type { Loader } from "../core/resources.ts";
import type { ImageInfo } from "./image-settings.ts";

const WRAPPING = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

export const textureLoader: Loader<Texture<ImageBitmap>> = {
  kinds: ["image"],
  async load(entry, bytes) {
    const bitmap = await createImageBitmap(new Blob([await bytes()]), {
      imageOrientation: "flipY",
      premultiplyAlpha: "none",
      colorSpaceConversion: "none",
    });
    const { colorSpace, filter, wrap, mipmaps } = entry.data as ImageInfo;
    const texture = new Texture(bitmap);
    texture.colorSpace = colorSpace === "srgb" ? SRGBColorSpace : NoColorSpace;
    texture.magFilter = filter === "nearest" ? NearestFilter : LinearFilter;
    texture.minFilter = mipmaps ? LinearMipmapLinearFilter : texture.magFilter;
    texture.generateMipmaps = mipmaps;
    texture.wrapS = WRAPPING[wrap];
    texture.wrapT = WRAPPING[wrap];
    texture.needsUpdate = true;
    return texture;
  },
  free(texture) {
    texture.dispose();
    texture.image.close();
  },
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
