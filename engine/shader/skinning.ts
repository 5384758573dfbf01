/** The width in texels of the two textures below, which are read as flat arrays. */
export const POSE_TEXTURE_WIDTH = 1024;

/**
 * `<diorama/skinning>`. Only skinned and morphed meshes are compiled with `DIORAMA_POSED`, so others pay nothing.
 *
 * An instance's pose starts at the texel that its matrix's spare row names. The first texel holds its number of bones,
 * of morphs in use and of influences. Each bone's three rows follow, then each morph's first texel and weight. A morph
 * has two texels for each vertex: how its position changes, and how its normal does.
 */
export const SKINNING = /* glsl */ `
#ifdef DIORAMA_POSED
in vec4 joints, weights, joints1, weights1;
uniform highp sampler2D dioramaPoses, dioramaMorphs;
vec4 dioramaTexel(highp sampler2D from, int at) { return texelFetch(from, ivec2(at & 1023, at >> 10), 0); }
vec4 dioramaPose(int at) { return dioramaTexel(dioramaPoses, int(instanceMatrix[1][3]) + at); }
mat3x4 dioramaBone(float joint) {
  int at = int(joint) * 3;
  return mat3x4(dioramaPose(at + 1), dioramaPose(at + 2), dioramaPose(at + 3));
}
mat3x4 dioramaBones(vec4 j, vec4 w) {
  return dioramaBone(j.x) * w.x + dioramaBone(j.y) * w.y + dioramaBone(j.z) * w.z + dioramaBone(j.w) * w.w;
}
mat4 skinMatrix() {
  vec4 counts = dioramaPose(0);
  if (counts.x == 0.0) return mat4(1.0);
  mat3x4 rows = dioramaBones(joints, weights);
  if (counts.z > 4.0) rows += dioramaBones(joints1, weights1);
  return mat4(transpose(rows));
}
vec3 dioramaMorphed(vec3 value, int part) {
  ivec2 counts = ivec2(dioramaPose(0));
  for (int i = 1; i <= counts.y; i++) {
    vec4 morph = dioramaPose(counts.x * 3 + i);
    value += dioramaTexel(dioramaMorphs, int(morph.x) + gl_VertexID * 2 + part).xyz * morph.y;
  }
  return value;
}
#else
mat4 skinMatrix() { return mat4(1.0); }
vec3 dioramaMorphed(vec3 value, int part) { return value; }
#endif
vec3 morphed(vec3 value) { return dioramaMorphed(value, 0); }
vec3 morphedNormal(vec3 value) { return dioramaMorphed(value, 1); }`;
