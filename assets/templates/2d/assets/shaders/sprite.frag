#include <diorama/sprite>

uniform vec3 flashColor;  // @color @default(#ffffff)
uniform float flash;      // @range(0, 1, 0.01) @default(0) Covers it with the flash colour, as when it is hit.
uniform float saturation; // @range(0, 2, 0.01) @default(1)

in vec2 vUv;
out vec4 fragColor;

void main() {
  // The sprite's current frame, with its tint.
  vec4 color = spriteColor(vUv);
  // Holes let clicks in the Scene view through.
  if (color.a <= 0.0) discard;

  vec3 grey = vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
  fragColor = vec4(mix(mix(grey, color.rgb, saturation), flashColor, flash), color.a);
}
