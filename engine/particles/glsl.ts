// A particle is three texels, written once, from which the vertex stage finds where it is at any age:
//
//   position.xyz, time of birth  |  velocity.xyz, lifetime  |  size, tint, angle, spin

import { FINISH, PRECISION, TO_LINEAR, TURNED } from "../shader/glsl/quads.ts";

export const BIRTH_SIZE = 12;
export const BIRTHS_PER_ROW = 512;
/** Times are kept below this many seconds, so that 32-bit floats stay fine enough however long a game runs. */
export const CLOCK_WRAP = 1024;
/** The columns of the table of what changes over a life. Its rows are colour, size, frame and the frame's box. */
export const LIFE_STEPS = 256;

/** Like `FETCH_QUAD`, it takes the place of `instanceMatrix`, so any program that draws sprites draws particles. */
export const FETCH_PARTICLE = /* glsl */ `${TO_LINEAR}
uniform highp isampler2D dioramaBirths;
uniform highp sampler2D dioramaLife;
uniform ivec3 dioramaRing; // The oldest particle's place, the mask that wraps places, and 1 for random frames.
uniform vec3 dioramaMotion, dioramaGravity; // The time, drag and stretch.
uniform mat4 dioramaSpace;
uniform mat3 dioramaFacing;
flat out vec4 dioramaDetails, dioramaRepeats, dioramaTint;
flat out int dioramaStyle;
mat4 dioramaQuad() {
  int index = (dioramaRing.x + (gl_VertexID >> 2)) & dioramaRing.y;
  ivec2 at = ivec2((index & ${BIRTHS_PER_ROW - 1}) * 3, index >> ${Math.log2(BIRTHS_PER_ROW)});
  vec4 start = intBitsToFloat(texelFetch(dioramaBirths, at, 0));
  vec4 launch = intBitsToFloat(texelFetch(dioramaBirths, at + ivec2(1, 0), 0));
  ivec4 look = texelFetch(dioramaBirths, at + ivec2(2, 0), 0);
  float age = mod(dioramaMotion.x - start.w, ${CLOCK_WRAP}.0), life = min(age / launch.w, 1.0);
  float chance = float(look.x & 255) / 256.0, column = life * ${LIFE_STEPS - 1}.0;
  int frame = int(dioramaRing.z == 1 ? chance * ${LIFE_STEPS}.0 : column);
  vec4 sizes = texelFetch(dioramaLife, ivec2(column, 1), 0), box = texelFetch(dioramaLife, ivec2(frame, 3), 0);
  dioramaTint = texelFetch(dioramaLife, ivec2(column, 0), 0) * vec4((look.yyyy >> ivec4(24, 16, 8, 0)) & 255) / 255.0;
  dioramaDetails = texelFetch(dioramaLife, ivec2(frame, 2), 0);
  dioramaStyle = box.z < 0.0 ? ${TURNED} : 0;
  dioramaRepeats = vec4(life, chance, 0, 0);

  // How far the first velocity and gravity have carried it under drag. The series avoids dividing noise by almost 0.
  float drag = dioramaMotion.y, lost = drag * age, kept = exp(-lost);
  float coast = lost < 0.1 ? age * (1.0 - lost * (0.5 - lost / 6.0)) : (1.0 - kept) / drag;
  float fall = lost < 0.1 ? age * age * (0.5 - lost * (1.0 / 6.0 - lost / 24.0)) : (age - coast) / drag;
  vec3 velocity = mat3(dioramaSpace) * launch.xyz;
  vec3 centre = (dioramaSpace * vec4(start.xyz, 1)).xyz + velocity * coast + dioramaGravity * fall;

  float size = intBitsToFloat(look.x) * mix(sizes.x, sizes.y, fract(column)) * length(dioramaSpace[0].xyz);
  float angle = intBitsToFloat(look.z) + intBitsToFloat(look.w) * age, streak = 0.0;
  vec2 up = vec2(-sin(angle), cos(angle));
  if (dioramaMotion.z > 0.0) {
    vec2 seen = ((velocity * kept + dioramaGravity * coast) * dioramaFacing).xy + vec2(0, 1e-6);
    up = normalize(seen);
    streak = length(seen) * dioramaMotion.z;
  }
  float isAlive = life < 1.0 ? 1.0 : 0.0;
  vec3 a = dioramaFacing * vec3(up.y, -up.x, 0) * size * isAlive, b = dioramaFacing * vec3(up, 0) * (size + streak) * isAlive;
  return mat4(a * abs(box.z), 0, b * box.w, 0, dioramaFacing[2], 0, centre + a * box.x + b * box.y, 1);
}
`;

export const PARTICLE_VERTEX = /* glsl */ `${PRECISION}${FETCH_PARTICLE.replaceAll("flat out ", "")}
uniform mat4 viewMatrix, projectionMatrix;
uniform vec2 dioramaInset;
out vec2 vAt;
flat out vec4 vTint;
void main() {
  mat4 quad = dioramaQuad();
  vec2 uv = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1), a = dioramaDetails.xy, b = dioramaDetails.zw;
  vec2 inset = sign(b - a) * dioramaInset;
  vAt = mix(a + inset, b - inset, dioramaStyle != 0 ? uv.yx : uv);
  vTint = vec4(dioramaTint.rgb, 1) * dioramaTint.a;
  gl_Position = projectionMatrix * (viewMatrix * vec4(quad[3].xyz + quad[0].xyz * (uv.x - 0.5) + quad[1].xyz * (uv.y - 0.5), 1));
}`;

export const PARTICLE_FRAGMENT = /* glsl */ `${PRECISION}${FINISH}
uniform sampler2D dioramaImages[1];
uniform float dioramaCovers;
in vec2 vAt;
flat in vec4 vTint;
void main() {
  dioramaFinish(texture(dioramaImages[0], vAt) * vTint, 0);
  fragColor.a *= dioramaCovers;
}`;
