// The mesh again, a little larger. Its material draws only the back faces.
#include <diorama/mesh>

uniform float width; // @range(0, 0.05, 0.001) @default(0.013) In metres.

void main() {
  readVertex();
  vPosition += normalize(vNormal) * width;
  gl_Position = toClip(vPosition);
}
