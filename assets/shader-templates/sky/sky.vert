// Give the material to a Skybox component. The engine then draws it on one triangle that fills the picture.
#include <diorama/mesh>

uniform vec3 cameraPosition;

out vec3 vRay;

void main() {
  readVertex();
  vRay = vPosition - cameraPosition;
  gl_Position = toClip(vPosition);
}
