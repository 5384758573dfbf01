/** The width in texels of the two textures below, which are read as flat arrays. */
export const POSE_TEXTURE_WIDTH = 1024;

/**
 * `<diorama/skinning>`. A mesh is compiled with `DIORAMA_SKINNED`, `DIORAMA_EIGHT` (for that many influences) and
 * `DIORAMA_MORPHED` only where it needs them, so others pay nothing.
 *
 * An instance's pose starts at the texel that its matrix's spare row names. The first texel holds its number of bones
 * and of morphs in use. Each bone's three rows follow, then each morph's first texel and weight. A morph has two texels
 * for each vertex: how its position changes, and how its normal does.
 */
export const SKINNING = /* glsl */ `
#if defined(DIORAMA_SKINNED) || defined(DIORAMA_MORPHED)
uniform highp sampler2D dioramaPoses, dioramaMorphs;
vec4 dioramaTexel(highp sampler2D from, int at) { return texelFetch(from, ivec2(at & 1023, at >> 10), 0); }
vec4 dioramaPose(int at) { return dioramaTexel(dioramaPoses, int(instanceMatrix[1][3]) + at); }
#endif
#ifdef DIORAMA_SKINNED
in vec4 joints, weights;
#ifdef DIORAMA_EIGHT
in vec4 joints1, weights1;
#endif
mat3x4 dioramaBone(float joint) {
  int at = int(joint) * 3;
  return mat3x4(dioramaPose(at + 1), dioramaPose(at + 2), dioramaPose(at + 3));
}
mat3x4 dioramaBones(vec4 j, vec4 w) {
  mat3x4 rows = dioramaBone(j.x) * w.x + dioramaBone(j.y) * w.y;
  if (w.z > 0.0) rows += dioramaBone(j.z) * w.z + dioramaBone(j.w) * w.w;
  return rows;
}
// Moves this vertex by its bones, in the mesh's space.
mat4 skinMatrix() {
  mat3x4 rows = dioramaBones(joints, weights);
#ifdef DIORAMA_EIGHT
  rows += dioramaBones(joints1, weights1);
#endif
  return mat4(transpose(rows));
}
#else
mat4 skinMatrix() { return mat4(1.0); }
#endif
vec3 dioramaMorphed(vec3 value, int part) {
#ifdef DIORAMA_MORPHED
  ivec2 counts = ivec2(dioramaPose(0));
  for (int i = 1; i <= counts.y; i++) {
    vec4 morph = dioramaPose(counts.x * 3 + i);
    value += dioramaTexel(dioramaMorphs, int(morph.x) + gl_VertexID * 2 + part).xyz * morph.y;
  }
#endif
  return value;
}
// The position, with the morphs in use.
vec3 morphed(vec3 value) { return dioramaMorphed(value, 0); }
// The normal, with the morphs in use.
vec3 morphedNormal(vec3 value) { return dioramaMorphed(value, 1); }`;
