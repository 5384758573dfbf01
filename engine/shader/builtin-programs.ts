import { type LinkedProgram, link } from "./link.ts";
import type { Uniform } from "./uniform.ts";

const SURFACE = /* glsl */ `
#include <diorama/lights>
in vec3 vPosition, vNormal, vTangent, vBitangent;
in vec2 vUv;
in vec4 vColor;
out vec4 fragColor;
vec3 surfaceNormal() {
  vec3 bent = texture(normalMap, vUv).xyz * (255.0 / 127.0) - 128.0 / 127.0;
  return normalize(mat3(vTangent, vBitangent, normalize(vNormal)) * bent) * (gl_FrontFacing ? 1.0 : -1.0);
}`;

const surfaceUniforms: Uniform[] = [
  { name: "albedo", type: "vec4", color: true, default: "#ffffffff", help: "The surface's own colour." },
  { name: "albedoMap", type: "sampler2D", default: null, help: "Multiplies the albedo." },
  { name: "normalMap", type: "sampler2D", default: null, blank: "normal", help: "Import it with linear colour." },
  { name: "emission", type: "vec3", color: true, default: "#000000", help: "Light that the surface gives off." },
];

const BLINN_PHONG = /* glsl */ `
void main() {
  vec4 base = albedo * vColor * texture(albedoMap, vUv);
  fragColor = vec4(blinnPhong(vPosition, surfaceNormal(), base.rgb, specular, shininess) + emission, base.a);
}`;

/** The uniforms are given as a table and declared from it, so that games need no parser. */
function builtIn(uniforms: Uniform[], fragment: string): LinkedProgram {
  const declarations = uniforms.map(({ type, name }) => `uniform ${type} ${name};`).join(" ");
  return { ...link({ vertex: [], fragment: ["builtin"] }, () => declarations + fragment), uniforms };
}

export const DEFAULT_PROGRAM = "builtin/blinn-phong";

export const BUILTIN_PROGRAMS: Readonly<Record<string, () => LinkedProgram>> = {
  [DEFAULT_PROGRAM]: () =>
    builtIn(
      [
        ...surfaceUniforms,
        { name: "specular", type: "vec3", color: true, default: "#404040", help: "The colour of highlights." },
        { name: "shininess", type: "float", default: 32, range: { min: 1, max: 256 }, help: "Tightens highlights." },
      ],
      SURFACE + BLINN_PHONG,
    ),
};
