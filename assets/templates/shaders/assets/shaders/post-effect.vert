// Add the material to the effects of a camera's Post component. The engine then draws it on one triangle that fills
// the picture, with vUv from (0, 0) at the lower left to (1, 1).
#include <diorama/mesh>

void main() {
  readVertex();
  gl_Position = toClip(vPosition);
}
