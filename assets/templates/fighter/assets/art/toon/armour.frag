// Flat bands of colour under a fixed light, so that the model matches the drawn fighter from either side.
#include <diorama/surface>

uniform vec3 shade; // @color @default(#a99bd9) Multiplies what faces away from the light.
uniform vec3 rim;   // @color @default(#ffb38a) The sunset on its upper edges.

out vec4 fragColor;

float crisp(float edge, float value) {
  return clamp((value - edge) / max(fwidth(value), 1e-5), 0.0, 1.0);
}

void main() {
  vec3 normal = normalize(vNormal);
  float lit = crisp(0.42, dot(normal, normalize(vec3(0.15, 0.75, 0.65))));
  float edge = crisp(0.62, 1.0 - abs(normal.z)) * crisp(0.55, normal.y);
  fragColor = vec4(vColor.rgb * mix(shade, vec3(1.0), lit) + rim * edge * 0.22, 1.0);
}
