#include <diorama/surface>
#include <diorama/pbr>
#include <diorama/noise>
#include <diorama/fog>

uniform vec4 albedo;         // @color @default(#4b4f6b) The surface's own colour.
uniform sampler2D albedoMap; // Multiplies the albedo.
uniform float metallic;      // @range(0, 1, 0.01) @default(0)
uniform float roughness;     // @range(0, 1, 0.01) @default(0.4)
uniform float amount;        // @range(0, 1, 0.01) @default(0.4) From whole to gone.
uniform float scale;         // @range(0.5, 20, 0.1) @default(3) Holes per metre.
uniform vec3 edgeColor;      // @color @default(#ff7a2f)
uniform float edgeWidth;     // @range(0, 0.3, 0.005) @default(0.06)
uniform float edgeGlow;      // @range(0, 20, 0.1) @default(6) Above 1, it glows where the camera has bloom.

in vec3 vPattern;
out vec4 fragColor;

void main() {
  float pattern = valueNoise(vPattern * scale) * 0.75 + valueNoise(vPattern * scale * 3.1) * 0.25;
  float left = pattern - mix(-edgeWidth, 1.0, amount);
  // The holes also show in shadows and in picking.
  if (left <= 0.0) discard;

  vec4 base = albedo * vColor * texture(albedoMap, vUv);
  vec3 color = pbr(vPosition, surfaceNormal(), base.rgb, metallic, roughness, 1.0);
  float edge = clamp(1.0 - left / max(edgeWidth, 1e-5), 0.0, 1.0);
  color += edgeColor * edgeGlow * edge * edge;
  fragColor = vec4(applyFog(color, vPosition), base.a);
}
