#include <diorama/mesh>

uniform float time;
uniform float sway; // @range(0, 1, 0.01) @default(0) How far its top leans in the wind, in metres.

void main() {
  // A sprite is a square with its uv from (0, 0) at the bottom left to (1, 1), whichever frame it shows.
  readVertex();
  vPosition.x += sin(time * 2.0 + modelMatrix[3].x) * sway * vUv.y;
  gl_Position = toClip(vPosition);
}
