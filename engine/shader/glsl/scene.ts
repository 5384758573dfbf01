export const scene = /* glsl */ `
uniform vec2 resolution;
uniform mat4 viewMatrix;
uniform highp sampler2D dioramaSceneColor, dioramaSceneDepth;
uniform mat4 dioramaUnproject, dioramaCamera;

// This pixel's place in the picture, from (0, 0) at the lower left to (1, 1).
vec2 screenUv() { return gl_FragCoord.xy / resolution; }

// What the opaque scene shows at a place in the picture, in linear light.
vec3 sceneColor(vec2 at) {
  vec3 c = max(textureLod(dioramaSceneColor, at, 0.0).rgb, 0.0);
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 dioramaViewAt(vec2 at) {
  vec4 point = dioramaUnproject * vec4(vec3(at, textureLod(dioramaSceneDepth, at, 0.0).r) * 2.0 - 1.0, 1);
  return point.xyz / point.w;
}

// Metres along the camera's axis, to what the scene shows there.
float sceneDepth(vec2 at) { return -dioramaViewAt(at).z; }
// Metres along the camera's axis, to a point of the world.
float depthOf(vec3 position) { return -(viewMatrix * vec4(position, 1)).z; }

// The point of the world that the scene shows there.
vec3 scenePosition(vec2 at) { return (dioramaCamera * vec4(dioramaViewAt(at), 1)).xyz; }

// Of the two neighbours, the nearer in depth lies on the same surface.
vec3 dioramaSlope(vec2 at, vec3 here, vec2 pixel) {
  vec3 after = dioramaViewAt(at + pixel) - here, before = here - dioramaViewAt(at - pixel);
  return abs(after.z) < abs(before.z) ? after : before;
}

// In world space. It is worked out from depth, so it follows displacement but not normal maps.
vec3 sceneNormal(vec2 at) {
  at = (floor(at * resolution) + 0.5) / resolution;
  vec3 here = dioramaViewAt(at), pixel = vec3(1.0 / resolution, 0);
  return mat3(dioramaCamera) * normalize(cross(dioramaSlope(at, here, pixel.xz), dioramaSlope(at, here, pixel.zy)));
}`;

export const noise = /* glsl */ `
// From 0 to 1, and the same on every GPU.
float randomAt(vec3 cell) {
  uvec3 bits = uvec3(ivec3(floor(cell))) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint mixed = bits.x ^ bits.y ^ bits.z;
  mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
  mixed = (mixed ^ (mixed >> 13)) * 0x297a2d39u;
  return float(mixed >> 8) / 16777216.0;
}

float dioramaNoiseLayer(vec3 cell, vec2 blend) {
  const vec2 next = vec2(1, 0);
  float low = mix(randomAt(cell), randomAt(cell + next.xyy), blend.x);
  return mix(low, mix(randomAt(cell + next.yxy), randomAt(cell + next.xxy), blend.x), blend.y);
}

// Smooth, from 0 to 1, with about one bump per unit.
float valueNoise(vec2 at) { return dioramaNoiseLayer(vec3(floor(at), 0), smoothstep(0.0, 1.0, fract(at))); }
float valueNoise(vec3 at) {
  vec3 cell = floor(at), blend = smoothstep(0.0, 1.0, fract(at));
  return mix(dioramaNoiseLayer(cell, blend.xy), dioramaNoiseLayer(cell + vec3(0, 0, 1), blend.xy), blend.z);
}

// Layers of noise, each twice as fine and half as strong as the last.
float fractalNoise(vec2 at, int layers) {
  float sum = 0.0, total = 0.0, weight = 1.0;
  for (int i = 0; i < layers; i++, weight *= 0.5, at = mat2(1.6, 1.2, -1.2, 1.6) * at + 7.3) {
    sum += valueNoise(at) * weight;
    total += weight;
  }
  return sum / total;
}`;
