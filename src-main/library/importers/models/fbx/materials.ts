import { RADIANS_PER_DEGREE } from "../../../../../engine/core/trig.ts";
import { once } from "../once.ts";
import {
  fromScreenColor,
  imageAt,
  type MapName,
  makeMaterial,
  roughnessOf,
  type SourceImage,
  type SourceMaterial,
  type SourceTexture,
  type Triple,
} from "../source.ts";
import type { FbxObject } from "./objects.ts";
import { childOf, textIn } from "./records.ts";

/** The properties that a map may feed: FBX's own, then those of Maya's and 3ds Max's physical materials. */
const MAPS: [MapName, RegExp][] = [
  ["albedo", /^DiffuseColor$|\|(baseColor|TEX_color_map|base_color_map)$/],
  ["normal", /^NormalMap$|\|(normalCamera|TEX_normal_map|norm_map|bump_map)$/],
  ["emission", /^Emissive(Color|Factor)$|\|(emissionColor|TEX_emissive_map|emit_color_map)$/],
  ["opacity", /^Transparen(tColor|cyFactor)$|\|(opacity|opacity_map|cutout_map)$/],
  ["occlusion", /\|(TEX_ao_map|ao_map)$/],
  ["roughness", /\|(specularRoughness|TEX_roughness_map|roughness_map)$/],
  ["metallic", /\|(metalness|TEX_metallic_map|metalness_map)$/],
];

/** Blender keeps its physical values in the old properties. */
const BLENDER_MAPS: [MapName, RegExp][] = [
  ["roughness", /^Shininess(Exponent)?$/],
  ["metallic", /^ReflectionFactor$/],
];

function pathsOf({ record }: FbxObject): string[] {
  return ["RelativeFilename", "FileName", "Filename"].map((name) => textIn(record, name)).filter(Boolean);
}

function contentOf({ record }: FbxObject): Uint8Array | undefined {
  const values = childOf(record, "Content")?.values ?? [];
  const bytes = Buffer.concat(
    values.map((value) => (value instanceof Uint8Array ? value : Buffer.from(String(value), "base64"))),
  );
  return bytes.length > 0 ? bytes : undefined;
}

function uvMatrix(texture: FbxObject): number[] | undefined {
  const [[x, y], [width, height]] = [texture.triple("Translation", 0), texture.triple("Scaling", 1)];
  const angle = texture.triple("Rotation", 0)[2] * RADIANS_PER_DEGREE;
  if (!x && !y && !angle && width === 1 && height === 1) return undefined;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [cos * width, sin * width, 0, -sin * height, cos * height, 0, x, y, 1];
}

export function materialReader(
  objects: readonly FbxObject[],
  /** The name of the program that wrote the file. */
  author: string,
): (material: FbxObject) => SourceMaterial {
  const [isFromBlender, isFromMaya] = [/blender/i.test(author), /maya/i.test(author)];
  const linear = (color: Triple): Triple => (isFromBlender || isFromMaya ? color : fromScreenColor(color));
  // An image that several textures use is embedded only once.
  const images = new Map<string | undefined, SourceImage>();
  for (const video of objects.filter(({ type }) => type === "Video")) {
    const [paths, bytes] = [pathsOf(video), contentOf(video)];
    if (bytes) images.set(paths[0], { ...imageAt(...paths), bytes });
  }
  const readTexture = (given: FbxObject): SourceTexture | undefined => {
    const texture = given.type === "Texture" ? given : given.inside("Texture")[0];
    const paths = texture ? [...texture.inside("Video"), texture].flatMap(pathsOf) : [];
    if (paths.length === 0) return undefined;
    const image = images.get(paths[0]) ?? imageAt(...paths);
    images.set(paths[0], image);
    const sampling = texture.number("WrapModeU", 0) === 1 ? { wrap: "clamp" } : undefined;
    return { image, sampling, transform: uvMatrix(texture) };
  };

  return once((source: FbxObject) => {
    const material = makeMaterial(source.name);
    const { maps } = material;
    for (const { object, property = "" } of source.inner) {
      const slot = [...MAPS, ...(isFromBlender ? BLENDER_MAPS : [])].find(([, pattern]) => pattern.test(property))?.[0];
      if (slot && object.type.endsWith("Texture")) maps[slot] ??= readTexture(object);
      if (maps.opacity && isFromMaya && property === "TransparentColor") maps.opacity.isInverted = true;
    }
    const named = (pattern: RegExp): string => [...source.own.keys()].find((name) => pattern.test(name)) ?? "";
    const clear =
      source.number("TransparencyFactor", 0) * (isFromBlender ? 1 : Math.max(...source.triple("TransparentColor", 0)));
    const alpha = maps.opacity ? 1 : source.own.has("Opacity") ? source.number("Opacity", 1) : 1 - clear || 1;
    const glow = source.number("EmissiveFactor", 1);
    const shininess = Math.max(0, source.number("Shininess", source.number("ShininessExponent", 0)));
    const roughness = isFromBlender ? 1 - Math.sqrt(shininess) / 10 : roughnessOf(shininess);
    // A map replaces its colour.
    const color: Triple = maps.albedo
      ? [1, 1, 1]
      : linear(source.triple(named(/\|(baseColor|base_color|basecolor)$/) || "DiffuseColor", 0.8));
    material.albedo = [...color, alpha];
    material.emission = maps.emission
      ? [1, 1, 1]
      : (source.triple("EmissiveColor", 0).map((channel) => channel * glow) as Triple);
    material.roughness = source.number(named(/\|(specularRoughness|roughness)$/), roughness);
    material.metallic = source.number(isFromBlender ? "ReflectionFactor" : named(/\|(metalness|metallic)$/), 0);
    material.blends = alpha < 1;
    return material;
  });
}
