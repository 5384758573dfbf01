#include <diorama/mesh>

// The pattern is laid out in the mesh's own space, so it stays put when the mesh moves or bends.
out vec3 vPattern;

void main() {
  readVertex();
  vPattern = position * vec3(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz), length(modelMatrix[2].xyz));
  gl_Position = toClip(vPosition);
}
