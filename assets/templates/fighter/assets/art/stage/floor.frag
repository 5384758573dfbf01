// Painted with its light, so it only shows the picture.
#include <diorama/surface>

uniform sampler2D picture;

out vec4 fragColor;

void main() {
  fragColor = vec4(texture(picture, vUv).rgb, 1.0);
}
