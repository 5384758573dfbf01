import type { Material, Texture, TextureInfo } from "@gltf-transform/core";
import type { EmissiveStrength, PBRSpecularGlossiness, Transform, Transmission } from "@gltf-transform/extensions";
import type { Plain } from "../../../../../engine/core/values.ts";
import {
  imageAt,
  makeMaterial,
  type SourceImage,
  type SourceMaterial,
  type SourceTexture,
  type Triple,
} from "../source.ts";

const NEAREST = 9728;
const WRAPS: Record<number, string> = { 33071: "clamp", 33648: "mirror", 10497: "repeat" };
/** There is no refraction, so glass blends instead, and keeps this much of its cover to show its shine and tint. */
const GLASS_ALPHA = 0.45;

/** The file's transform works on UVs with v down. This is the same for v up. */
function uvMatrix(transform: Transform): number[] {
  const [[x, y], [width, height]] = [transform.getOffset(), transform.getScale()];
  const [sin, cos] = [Math.sin(transform.getRotation()), Math.cos(transform.getRotation())];
  return [cos * width, sin * width, 0, -sin * height, cos * height, 0, x + sin * height, 1 - y - cos * height, 1];
}

function samplingOf(info: TextureInfo): Plain {
  const [wrap, wrapV] = [WRAPS[info.getWrapS()], WRAPS[info.getWrapT()]];
  return {
    ...(info.getMagFilter() === NEAREST && { filter: "nearest" }),
    ...(wrap !== "repeat" && { wrap }),
    ...(wrapV !== wrap && { wrapV }),
  };
}

export function readImage(texture: Texture): SourceImage {
  const bytes = texture.getImage();
  return bytes?.length ? { name: texture.getName(), bytes } : imageAt(texture.getURI());
}

export function readMaterial(material: Material, imageOf: (texture: Texture) => SourceImage): SourceMaterial {
  const map = (texture: Texture | null, info: TextureInfo | null): SourceTexture | undefined => {
    if (!texture || !info) return undefined;
    const transform = info.getExtension<Transform>("KHR_texture_transform");
    const uv = transform?.getTexCoord() ?? info.getTexCoord();
    return {
      image: imageOf(texture),
      sampling: samplingOf(info),
      uv,
      transform: transform ? uvMatrix(transform) : undefined,
    };
  };
  const strength =
    material.getExtension<EmissiveStrength>("KHR_materials_emissive_strength")?.getEmissiveStrength() ?? 1;
  const result = makeMaterial(material.getName(), {
    albedo: material.getBaseColorFactor(),
    metallic: material.getMetallicFactor(),
    roughness: material.getRoughnessFactor(),
    emission: material.getEmissiveFactor().map((channel) => channel * strength) as Triple,
    normalScale: material.getNormalScale(),
    occlusionStrength: material.getOcclusionStrength(),
    alphaCutoff: material.getAlphaMode() === "MASK" ? material.getAlphaCutoff() : undefined,
    blends: material.getAlphaMode() === "BLEND",
    isTwoSided: material.getDoubleSided(),
    isUnlit: !!material.getExtension("KHR_materials_unlit"),
    maps: {
      albedo: map(material.getBaseColorTexture(), material.getBaseColorTextureInfo()),
      normal: map(material.getNormalTexture(), material.getNormalTextureInfo()),
      metallicRoughness: map(material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo()),
      occlusion: map(material.getOcclusionTexture(), material.getOcclusionTextureInfo()),
      emission: map(material.getEmissiveTexture(), material.getEmissiveTextureInfo()),
    },
  });
  const glossy = material.getExtension<PBRSpecularGlossiness>("KHR_materials_pbrSpecularGlossiness");
  if (glossy) {
    const gloss = glossy.getGlossinessFactor() * (glossy.getSpecularGlossinessTexture() ? 0.4 : 1);
    Object.assign(result, { albedo: glossy.getDiffuseFactor(), metallic: 0, roughness: 1 - gloss });
    result.maps.albedo = map(glossy.getDiffuseTexture(), glossy.getDiffuseTextureInfo());
  }
  const glass = material.getExtension<Transmission>("KHR_materials_transmission");
  // A map makes only some of the surface glass, and the rest must not turn see-through.
  if (glass && glass.getTransmissionFactor() > 0 && !glass.getTransmissionTexture()) {
    const [red, green, blue, alpha] = result.albedo;
    result.albedo = [red, green, blue, alpha * (1 - glass.getTransmissionFactor() * (1 - GLASS_ALPHA))];
    result.blends = true;
  }
  return result;
}
