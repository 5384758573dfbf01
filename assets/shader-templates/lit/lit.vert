#include <diorama/mesh>

void main() {
  // Fills vPosition, vNormal, vUv and the rest, in world space, with skins and morphs applied.
  readVertex();
  gl_Position = toClip(vPosition);
}
