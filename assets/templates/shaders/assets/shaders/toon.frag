#include <diorama/surface>
#include <diorama/lights>
#include <diorama/fog>

uniform vec4 albedo;         // @color @default(#ff8a65) The surface's own colour.
uniform sampler2D albedoMap; // Multiplies the albedo.
uniform vec3 shade;          // @color @default(#d9d2ff) Tints the light that comes from the sky.
uniform int bands;           // @range(1, 6, 1) @default(2) Steps between shadow and full light.
uniform float highlight;     // @range(0, 1, 0.01) @default(0.25) The size of the shiny spot.
uniform float rim;           // @range(0, 1, 0.01) @default(0.3) The width of the lit edge.

out vec4 fragColor;

// A step that is one pixel wide, so that it is crisp and not jagged.
float crisp(float edge, float value) {
  return clamp((value - edge) / max(fwidth(value), 1e-5), 0.0, 1.0);
}

void main() {
  vec4 base = albedo * vColor * texture(albedoMap, vUv);
  vec3 normal = surfaceNormal();
  vec3 toEye = normalize(cameraPosition - vPosition);
  float edge = crisp(1.0 - rim * rim * 2.0, 1.0 - abs(dot(normal, toEye)));

  vec3 color = base.rgb * shade * ambientLight(vec3(0.0, 1.0, 0.0));
  for (int i = 0; i < lightCount(); i++) {
    // The light's colour already holds its shadow.
    Light light = lightAt(i, vPosition, normal);
    float facing = dot(normal, light.direction);
    float level = 0.0;
    for (int band = 0; band < bands; band++) level += crisp((float(band) + 0.1) / float(bands), facing);
    float spot = crisp(1.0 - highlight * highlight * 0.2, dot(normal, normalize(light.direction + toEye)));
    color += light.color * base.rgb * level / float(bands);
    color += light.specular * max(spot * 0.5, edge * 0.2) * min(level, 1.0);
  }
  fragColor = vec4(applyFog(color, vPosition), base.a);
}
