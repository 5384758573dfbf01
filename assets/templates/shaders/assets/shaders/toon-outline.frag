#include <diorama/surface>
#include <diorama/fog>

uniform vec3 outlineColor; // @color @default(#241a33)

out vec4 fragColor;

void main() {
  fragColor = vec4(applyFog(outlineColor, vPosition), 1.0);
}
