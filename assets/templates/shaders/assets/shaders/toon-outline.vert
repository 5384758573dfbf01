// The toon material's second pass: the mesh again, a little larger and with only its back faces drawn.
#include <diorama/mesh>

uniform float outlineWidth;   // @range(0, 0.2, 0.005) @default(0.025) In metres.
uniform float outlineCorners; // @range(0, 1, 0.05) @default(0) Raise it to close the gaps at a box's corners.

void main() {
  readVertex();
  vec3 outwards = mat3(modelMatrix) * position;
  vec3 direction = mix(vNormal, outwards / max(length(outwards), 1e-6), outlineCorners);
  vPosition += direction * outlineWidth;
  gl_Position = toClip(vPosition);
}
