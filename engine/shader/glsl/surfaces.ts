// The fragment stages of the built-in surface programs. The engine sets `dioramaHas_NAME` while the sampler NAME has a
// texture, which spares plain materials the cost of reading blank ones.

import type { Uniform } from "../uniform.ts";

export interface BuiltinSource {
  uniforms: Uniform[];
  /** The default vertex stage, if missing. */
  vertex?: string;
  fragment: string;
}

const share = { min: 0, max: 1, step: 0.01 };
const albedo: Uniform = { name: "albedo", type: "vec4", color: true, default: "#ffffffff", help: "Its own colour." };
const emission: Uniform = { name: "emission", type: "vec3", color: true, default: "#000000", help: "Its own light." };
const alphaCutoff: Uniform = {
  name: "alphaCutoff",
  type: "float",
  default: 0,
  range: share,
  help: "Leaves holes where alpha is lower.",
};

function map(name: string, help: string): Uniform {
  const isData = /^(normal|metallicRoughness|occlusion)Map$/.test(name);
  const blank = name === "normalMap" ? "normal" : undefined;
  return { name, type: "sampler2D", default: null, help, ...(blank && { blank }), ...(isData && { raw: true }) };
}

/** A map with its own transform and UV set, as glTF has them. */
function placedMap(name: string, help: string): Uniform[] {
  return [
    map(name, help),
    { name: `${name}Transform`, type: "mat3", default: [1, 0, 0, 0, 1, 0, 0, 0, 1], hidden: true },
    { name: `${name}Uv`, type: "int", default: 0, hidden: true },
  ];
}

const placeOf = (name: string): string => `(${name}Transform * vec3(${name}Uv == 0 ? vUv : vUv1, 1)).xy`;
const ifMap = (name: string, use: string): string =>
  `if (dioramaHas_${name}) { vec2 at = ${placeOf(name)}; vec4 texel = texture(${name}, at); ${use} }`;

const BASE = `vec4 base = albedo * vColor;
  ${ifMap("albedoMap", "base *= texel;")}
  if (base.a < alphaCutoff) discard;`;

export const blinnPhong: BuiltinSource = {
  uniforms: [
    albedo,
    map("albedoMap", "Multiplies the albedo."),
    { name: "specular", type: "vec3", color: true, default: "#404040", help: "The colour of highlights." },
    map("specularMap", "Multiplies the specular colour."),
    { name: "shininess", type: "float", default: 32, range: { min: 1, max: 256 }, help: "Tightens highlights." },
    map("normalMap", "Bends the normal, for small bumps."),
    emission,
    { name: "tiling", type: "vec2", default: [1, 1], help: "How often the maps repeat." },
    { name: "offset", type: "vec2", default: [0, 0], help: "Slides the maps." },
  ],
  fragment: /* glsl */ `
#include <diorama/surface>
#include <diorama/lights>
#include <diorama/fog>
void main() {
  vec2 at = vUv * tiling + offset;
  vec4 base = albedo * vColor;
  vec3 gloss = specular, normal = surfaceNormal();
  if (dioramaHas_albedoMap) base *= texture(albedoMap, at);
  if (dioramaHas_specularMap) gloss *= texture(specularMap, at).rgb;
  if (dioramaHas_normalMap) normal = mappedNormal(texture(normalMap, at).xyz, 1.0, at);
  fragColor = vec4(applyFog(blinnPhong(vPosition, normal, base.rgb, gloss, shininess) + emission, vPosition), base.a);
}`,
};

export const pbr: BuiltinSource = {
  uniforms: [
    albedo,
    ...placedMap("albedoMap", "Multiplies the albedo."),
    { name: "metallic", type: "float", default: 0, range: share },
    { name: "roughness", type: "float", default: 0.5, range: share },
    ...placedMap("metallicRoughnessMap", "Green multiplies roughness, and blue metallic."),
    ...placedMap("normalMap", "Bends the normal, for small bumps."),
    { name: "normalScale", type: "float", default: 1, range: { min: 0, max: 4, step: 0.05 } },
    ...placedMap("occlusionMap", "Red is how much of the sky's light arrives."),
    { name: "occlusionStrength", type: "float", default: 1, range: share },
    emission,
    ...placedMap("emissionMap", "Multiplies the emission."),
    { name: "emissionStrength", type: "float", default: 1, range: { min: 0, max: 20, step: 0.1 } },
    alphaCutoff,
  ],
  fragment: /* glsl */ `
#include <diorama/surface>
#include <diorama/pbr>
#include <diorama/fog>
void main() {
  ${BASE}
  vec3 normal = surfaceNormal(), glow = emission * emissionStrength;
  float metal = metallic, rough = roughness, occlusion = 1.0;
  ${ifMap("metallicRoughnessMap", "rough *= texel.g; metal *= texel.b;")}
  ${ifMap("normalMap", "normal = mappedNormal(texel.xyz, normalScale, at);")}
  ${ifMap("occlusionMap", "occlusion = mix(1.0, texel.r, occlusionStrength);")}
  ${ifMap("emissionMap", "glow *= texel.rgb;")}
  fragColor = vec4(applyFog(pbr(vPosition, normal, base.rgb, metal, rough, occlusion) + glow, vPosition), base.a);
}`,
};

export const unlit: BuiltinSource = {
  uniforms: [albedo, ...placedMap("albedoMap", "Multiplies the albedo."), alphaCutoff],
  fragment: /* glsl */ `
#include <diorama/surface>
#include <diorama/fog>
void main() {
  ${BASE}
  fragColor = vec4(applyFog(base.rgb, vPosition), base.a);
}`,
};
