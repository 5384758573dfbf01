// The built-in programs that fill the screen: skies and the steps of the post stack.

import type { BuiltinSource } from "./surfaces.ts";

const vertex = /* glsl */ `
in vec3 position;
uniform mat4 modelMatrix;
out vec3 vRay;
out vec2 vUv;
void main() {
  vRay = mat3(modelMatrix) * position;
  vUv = position.xy * 0.5 + 0.5;
}`;

/** `declarations` are the uniforms that the engine's own code sets. */
function screen(declarations: Record<string, string>, fragment: string): BuiltinSource {
  const uniforms = Object.entries(declarations).map(([name, type]) => ({ name, type, default: null }));
  return { uniforms, vertex, fragment: `in vec3 vRay; in vec2 vUv;${fragment}` };
}

export const gradientSky = screen(
  {},
  /* glsl */ `
#include <diorama/sky>
void main() { fragColor = vec4(skyGradient(normalize(vRay)), 1); }`,
);

export const imageSky = screen(
  { image: "samplerCube", turn: "float", brightness: "float" },
  /* glsl */ `
void main() {
  float c = cos(radians(turn)), s = sin(radians(turn));
  fragColor = vec4(texture(image, mat3(c, 0, s, 0, 1, 0, -s, 0, c) * vRay).rgb * brightness, 1);
}`,
);

/** Averages the sky over a GGX lobe. Each sample reads the mipmap that covers its share, which keeps a sun smooth. */
export const skyBlur = screen(
  { source: "samplerCube", roughness: "float" },
  /* glsl */ `
void main() {
  const float count = 64.0;
  vec3 normal = normalize(vRay);
  vec3 across = normalize(cross(normal, abs(normal.y) > 0.99 ? vec3(0, 0, 1) : vec3(0, 1, 0)));
  mat3 frame = mat3(across, cross(normal, across), normal);
  float width2 = pow(roughness, 4.0), size = float(textureSize(source, 0).x);
  vec4 sum = vec4(0);
  for (float i = 0.0; i < (roughness > 0.0 ? count : 0.0); i++) {
    float share = (i + 0.5) / count, around = i * 2.39996323;
    float cos2 = (1.0 - share) / (1.0 + (width2 - 1.0) * share), spread = cos2 * (width2 - 1.0) + 1.0;
    vec3 ray = vec3(2.0 * sqrt(cos2 - cos2 * cos2) * vec2(cos(around), sin(around)), 2.0 * cos2 - 1.0);
    float level = 0.5 * log2(6.0 * size * size * spread * spread / (count * width2)) + 1.0;
    sum += vec4(textureLod(source, frame * ray, level).rgb, 1) * max(ray.z, 0.0);
  }
  fragColor = vec4(roughness > 0.0 ? sum.rgb / sum.a : textureLod(source, normal, 0.0).rgb, 1);
}`,
);

/** Keeps what is brighter than the threshold, at half size. Dimming the brightest taps stops glints from flickering. */
export const bloomPick = screen(
  { threshold: "float" },
  /* glsl */ `
#include <diorama/scene>
void main() {
  vec4 sum = vec4(0);
  for (int i = 0; i < 4; i++) {
    vec3 tap = sceneColor(vUv + (vec2(i % 2, i / 2) - 0.5) / resolution);
    tap = any(isnan(tap)) ? vec3(0) : min(tap, 1000.0);
    float peak = max(tap.r, max(tap.g, tap.b));
    sum += vec4(tap * max(peak - threshold, 0.0) / max(peak, 1e-4), 1) / (1.0 + peak);
  }
  fragColor = vec4(sum.rgb / sum.a, 1);
}`,
);

/** Blurs `source` while changing its size, and mixes in `keep` of another picture. */
export const bloomBlur = screen(
  { source: "sampler2D", other: "sampler2D", keep: "float" },
  /* glsl */ `
void main() {
  vec2 texel = 1.0 / vec2(textureSize(source, 0));
  vec3 sum = texture(source, vUv).rgb * 2.0;
  for (int i = 0; i < 4; i++) sum += texture(source, vUv + (vec2(i % 2, i / 2) * 2.0 - 1.0) * texel).rgb;
  fragColor = vec4(mix(sum / 6.0, texture(other, vUv).rgb, keep), 1);
}`,
);

export const grade = screen(
  { glow: "sampler2D", bloom: "float", vignette: "float", contrast: "float", saturation: "float", tint: "vec3" },
  /* glsl */ `
#include <diorama/scene>
void main() {
  vec3 color = sceneColor(vUv);
  if (bloom > 0.0) color += texture(glow, vUv).rgb * bloom;
  color *= tint;
  color = max(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation), 1e-8);
  color = 0.18 * pow(color / 0.18, vec3(contrast));
  fragColor = vec4(color * (1.0 - vignette * smoothstep(0.25, 0.75, length(vUv - 0.5))), 1);
}`,
);

/** Finds the direction of an edge from the brightness of four corners, and blurs along it. */
export const smoothEdges = screen(
  {},
  /* glsl */ `
#include <diorama/scene>
float brightness(vec2 offset) {
  return dot(textureLod(dioramaSceneColor, vUv + offset / resolution, 0.0).rgb, vec3(0.3, 0.59, 0.11));
}
void main() {
  float here = brightness(vec2(0));
  vec4 corners = vec4(
    brightness(vec2(-0.5, -0.5)), brightness(vec2(0.5, -0.5)), brightness(vec2(-0.5, 0.5)), brightness(vec2(0.5, 0.5)));
  float low = min(here, min(min(corners.x, corners.y), min(corners.z, corners.w)));
  float high = max(here, max(max(corners.x, corners.y), max(corners.z, corners.w)));
  vec2 along = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
  fragColor = vec4(sceneColor(vUv), 1);
  if (high - low < max(0.04, high * 0.12) || dot(along, along) < 1e-6) return;
  along = normalize(along);
  vec2 far = clamp(along / max(min(abs(along.x), abs(along.y)) * 4.0, 0.01), -2.0, 2.0);
  vec3 color = (sceneColor(vUv + along * 0.5 / resolution) + sceneColor(vUv - along * 0.5 / resolution)) * 0.5;
  float beyond = (brightness(far) + brightness(-far)) * 0.5;
  if (beyond >= low && beyond <= high) {
    color = color * 0.5 + (sceneColor(vUv + far / resolution) + sceneColor(vUv - far / resolution)) * 0.25;
  }
  fragColor = vec4(color, 1);
}`,
);
