export const mesh = /* glsl */ `
#include <diorama/skinning>
in vec3 position, normal;
in vec2 uv, uv1;
in vec4 color, tangent;
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
out vec3 vPosition, vNormal, vTangent, vBitangent;
out vec2 vUv, vUv1;
out vec4 vColor;

// Fills the outputs, in world space.
void readVertex() {
  mat4 model = modelMatrix * skinMatrix();
  mat3 m = mat3(model);
  // The cofactors turn normals rightly under uneven scale, at a fraction of the cost of an inverse.
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  float mirror = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  vPosition = (model * vec4(morphed(position), 1.0)).xyz;
  vNormal = normalize(cofactors * morphedNormal(normal)) * mirror;
  vTangent = m * tangent.xyz;
  vTangent /= max(length(vTangent), 1e-9);
  vBitangent = cross(vNormal, vTangent) * tangent.w * mirror;
  vUv = uv;
  vUv1 = uv1;
  vColor = color;
}

// From world space to what gl_Position takes.
vec4 toClip(vec3 world) { return projectionMatrix * (viewMatrix * vec4(world, 1.0)); }`;

export const vertex = /* glsl */ `
#include <diorama/mesh>
void main() {
  readVertex();
  gl_Position = toClip(vPosition);
}`;

export const surface = /* glsl */ `
in vec3 vPosition, vNormal, vTangent, vBitangent;
in vec2 vUv, vUv1;
in vec4 vColor;
// To cull front faces, three reverses the winding, and with it gl_FrontFacing.
uniform bool dioramaReversed;

float dioramaSide() { return gl_FrontFacing != dioramaReversed ? 1.0 : -1.0; }

// It points out of the side that is seen.
vec3 surfaceNormal() { return normalize(vNormal) * dioramaSide(); }

// The same, bent by a normal map's texel. A mesh without tangents gets them from how \`at\` changes across the screen.
vec3 mappedNormal(vec3 texel, float strength, vec2 at) {
  vec3 bend = (texel * (255.0 / 127.0) - 128.0 / 127.0) * vec3(strength, strength, 1);
  vec3 normal = normalize(vNormal), across = vTangent, along = vBitangent;
  vec3 x = dFdx(vPosition), y = dFdy(vPosition);
  vec2 atX = dFdx(at), atY = dFdy(at);
  if (dot(across, across) < 1e-6) {
    float turn = sign(atX.x * atY.y - atX.y * atY.x);
    across = (x * atY.y - y * atX.y) * turn;
    along = (y * atX.x - x * atY.x) * turn;
    across /= max(length(across), 1e-20);
    along /= max(length(along), 1e-20);
  }
  return normalize(mat3(across, along, normal) * bend) * dioramaSide();
}`;
