// A quad is four texels of one integer texture, which the vertex stage fetches by `gl_VertexID`. So any stretch of
// quads is one plain draw, which instancing cannot give: WebGL has no base instance.
//
//   origin.xyz, slot  |  across.xyz, colour  |  up.xyz, style  |  four numbers that depend on the kind

import { OUTPUT } from "./output.ts";

export const QUAD_SIZE = 16;
export const QUADS_PER_ROW = 256;
export const IMAGES_PER_DRAW = 8;

// A style is an image's unit in the low three bits, then one of these kinds or 0 for a plain image, then flags.
export const KIND = 56;
/** The next quad is `SPARE`, and holds how often the image repeats and where it starts. */
export const REPEATED = 8;
export const SPARE = 16;
export const TRIANGLE = 24;
export const BOX = 32;
export const ELLIPSE = 40;
/** The image is stored with its axes swapped. */
export const TURNED = 64;
export const ADDITIVE = 128;

/** Takes the place of the linker's `instanceMatrix` attribute, so that any program can draw quads. */
export const FETCH_QUAD = /* glsl */ `
uniform highp isampler2D dioramaQuads;
uniform int dioramaFirstQuad;
uniform vec2 dioramaSnap;
uniform mat4 dioramaToClip;
flat out vec4 dioramaDetails, dioramaRepeats, dioramaTint;
flat out int dioramaStyle;
ivec4 dioramaQuadTexel(int at) {
  at += (dioramaFirstQuad + (gl_VertexID >> 2)) * 4;
  return texelFetch(dioramaQuads, ivec2(at % ${QUADS_PER_ROW * 4}, at / ${QUADS_PER_ROW * 4}), 0);
}
mat4 dioramaQuad() {
  ivec4 origin = dioramaQuadTexel(0), across = dioramaQuadTexel(1), up = dioramaQuadTexel(2);
  dioramaDetails = intBitsToFloat(dioramaQuadTexel(3));
  dioramaRepeats = (up.w & ${KIND}) == ${REPEATED} ? intBitsToFloat(dioramaQuadTexel(7)) : vec4(0);
  dioramaTint = vec4((across.wwww >> ivec4(24, 16, 8, 0)) & 255) / 255.0;
  dioramaStyle = up.w;
  vec3 a = intBitsToFloat(across.xyz), b = intBitsToFloat(up.xyz), corner = intBitsToFloat(origin.xyz);
  if (dioramaSnap.x > 0.0) {
    vec2 pixel = ((dioramaToClip * vec4(corner, 1)).xy + 1.0) * dioramaSnap;
    vec2 by = (floor(pixel + 0.51) - pixel) / dioramaSnap;
    mat3 rows = transpose(mat3(dioramaToClip));
    corner += rows[0] * by.x / dot(rows[0], rows[0]) + rows[1] * by.y / dot(rows[1], rows[1]);
  }
  return mat4(a, origin.w, b, 0, normalize(cross(a, b) + vec3(0, 0, 1e-18)), 0, corner + (a + b) * 0.5, 1);
}
`;

const sampleUnit = (unit: number): string =>
  `if (unit == ${unit}) return dioramaFrame(dioramaImages[${unit}], at, x, y);`;

/** `dioramaImage` is the quad's image, premultiplied and in sRGB. */
const QUAD_IMAGE = /* glsl */ `
uniform sampler2D dioramaImages[${IMAGES_PER_DRAW}];
flat in vec4 dioramaDetails, dioramaRepeats, dioramaTint;
flat in int dioramaStyle;
vec4 dioramaFrame(sampler2D image, vec2 at, vec2 x, vec2 y) {
  // Staying half a texel inside keeps a sheet's neighbouring frames out.
  vec2 inset = 0.5 / vec2(textureSize(image, 0)), a = dioramaDetails.xy, b = dioramaDetails.zw;
  return textureGrad(image, min(max(at, min(a, b) + inset), max(a, b) - inset), x, y);
}
vec4 dioramaImage(vec2 uv) {
  bool repeats = (dioramaStyle & ${KIND}) == ${REPEATED};
  if (repeats) uv = uv * dioramaRepeats.xy + dioramaRepeats.zw;
  if ((dioramaStyle & ${TURNED}) != 0) uv = uv.yx;
  vec2 span = dioramaDetails.zw - dioramaDetails.xy, x = dFdx(uv) * span, y = dFdy(uv) * span;
  vec2 at = dioramaDetails.xy + (repeats ? fract(uv) : uv) * span;
  int unit = dioramaStyle & 7;
  ${Array.from({ length: IMAGES_PER_DRAW }, (_, unit) => sampleUnit(unit)).join("\n")}
  return vec4(0);
}
`;

export const TO_LINEAR = /* glsl */ `
vec3 dioramaToLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
`;

export const PRECISION = "precision highp float; precision highp int;\n";

/** Ends a fragment stage of the engine's own 2D programs. `dioramaFinish` takes premultiplied sRGB. */
export const FINISH = /* glsl */ `${OUTPUT}${TO_LINEAR}
out vec4 fragColor;
void dioramaFinish(vec4 color, int slot) {
#ifdef DIORAMA_ID
  if (color.a < 0.1) discard;
  fragColor = vec4(slot & 255, (slot >> 8) & 255, slot >> 16, 255) / 255.0;
#else
  if (dioramaOutput != vec3(0, dioramaOutput.y, 0) && color.a > 0.0) {
    color.rgb = dioramaEncode(vec4(dioramaToLinear(color.rgb / color.a), 1)).rgb * color.a;
  }
  fragColor = color;
#endif
}
`;

export const QUAD_VERTEX = /* glsl */ `${PRECISION}${FETCH_QUAD}
out vec2 vUv;
flat out int vSlot;
void main() {
  mat4 quad = dioramaQuad();
  vUv = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  if ((dioramaStyle & ${KIND}) == ${TRIANGLE}) vUv.x *= 1.0 - vUv.y;
  vSlot = int(quad[0].w);
  gl_Position = dioramaToClip * vec4(quad[3].xyz + quad[0].xyz * (vUv.x - 0.5) + quad[1].xyz * (vUv.y - 0.5), 1);
}`;

export const QUAD_FRAGMENT = /* glsl */ `${PRECISION}${QUAD_IMAGE}${FINISH}
in vec2 vUv;
flat in int vSlot;
float coverage(int kind) {
  vec2 radii = dioramaDetails.xy * 0.5, p = (vUv - 0.5) * dioramaDetails.xy;
  float corner = min(dioramaDetails.z, min(radii.x, radii.y)), stroke = dioramaDetails.w;
  vec2 q = abs(p) - radii + corner;
  float k = length(p / radii) + 1e-6;
  float outside = kind == ${BOX}
    ? length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - corner
    : k * (k - 1.0) / (length(p / radii / radii) + 1e-6 / min(radii.x, radii.y));
  float pixel = sqrt(0.5 * (dot(dFdx(p), dFdx(p)) + dot(dFdy(p), dFdy(p))));
  return clamp(0.5 - outside / pixel, 0.0, 1.0) - (stroke > 0.0 ? clamp(0.5 - (outside + stroke) / pixel, 0.0, 1.0) : 0.0);
}
void main() {
  int kind = dioramaStyle & ${KIND};
  vec4 color = vec4(dioramaTint.rgb, 1) * dioramaTint.a;
  if (kind <= ${REPEATED}) color *= dioramaImage(vUv);
  else if (dioramaDetails.zw != vec2(0) || kind == ${ELLIPSE}) color *= coverage(kind);
  dioramaFinish(color, vSlot);
#ifndef DIORAMA_ID
  if ((dioramaStyle & ${ADDITIVE}) != 0) fragColor.a = 0.0;
#endif
}`;

/** A draw with nothing but this many plain images, as most are, gets programs that do far less for each pixel. */
export const PLAIN_IMAGES = 4;

const plainVaryings = (way: string): string =>
  `${way} vec2 vAt; flat ${way} vec4 vInside, vTint; flat ${way} int vUnit;`;

export const PLAIN_VERTEX = /* glsl */ `${PRECISION}${FETCH_QUAD.replaceAll("flat out ", "")}${plainVaryings("out")}
uniform vec2 dioramaInsets[${PLAIN_IMAGES}];
void main() {
  mat4 quad = dioramaQuad();
  vec2 uv = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1), a = dioramaDetails.xy, b = dioramaDetails.zw;
  vAt = mix(a, b, (dioramaStyle & ${TURNED}) != 0 ? uv.yx : uv);
  vInside = vec4(min(a, b), max(a, b)) + vec4(1, 1, -1, -1) * dioramaInsets[dioramaStyle & 7].xyxy;
  vTint = vec4(dioramaTint.rgb, (dioramaStyle & ${ADDITIVE}) == 0) * dioramaTint.a;
  vUnit = dioramaStyle & 7;
  gl_Position = dioramaToClip * vec4(quad[3].xyz + quad[0].xyz * (uv.x - 0.5) + quad[1].xyz * (uv.y - 0.5), 1);
}`;

export const PLAIN_FRAGMENT = /* glsl */ `${PRECISION}${plainVaryings("in")}
out vec4 fragColor;
uniform sampler2D dioramaImages[${PLAIN_IMAGES}];
void main() {
  vec2 at = min(max(vAt, vInside.xy), vInside.zw);
  vec4 color;
  ${Array.from({ length: PLAIN_IMAGES }, (_, unit) => `if (vUnit == ${unit}) color = texture(dioramaImages[${unit}], at);`).join(" else ")}
  fragColor = color * vTint;
}`;

/** `<diorama/sprite>`. On a mesh, the sprite is plain white. */
export const SPRITE_INCLUDE = /* glsl */ `
#ifdef DIORAMA_QUADS
${QUAD_IMAGE}${TO_LINEAR}
// The sprite's frame in linear light, with its tint. \`uv\` runs from 0 at the bottom left to 1 at the top right.
vec4 spriteColor(vec2 uv) {
  vec4 texel = dioramaImage(uv);
  return vec4(dioramaToLinear(texel.rgb / max(texel.a, 1e-4) * dioramaTint.rgb), texel.a * dioramaTint.a);
}
// For a particle: how far through its life it is, and a random number of its own, both from 0 to 1.
vec2 particleLife() { return dioramaRepeats.xy; }
#else
vec4 spriteColor(vec2 uv) { return vec4(1); }
vec2 particleLife() { return vec2(0); }
#endif`;
