#include <diorama/surface>
#include <diorama/fog>

uniform vec4 albedo;         // @color @default(#ffffff) The surface's own colour.
uniform sampler2D albedoMap; // Multiplies the albedo.
uniform float brightness;    // @range(0, 10, 0.1) @default(1) Above 1, it glows where the camera has bloom.

out vec4 fragColor;

void main() {
  vec4 base = albedo * vColor * texture(albedoMap, vUv);
  fragColor = vec4(applyFog(base.rgb * brightness, vPosition), base.a);
}
