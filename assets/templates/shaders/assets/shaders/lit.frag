#include <diorama/surface>
#include <diorama/pbr>
#include <diorama/fog>

uniform vec4 albedo;         // @color @default(#ffffff) The surface's own colour.
uniform sampler2D albedoMap; // Multiplies the albedo.
uniform sampler2D normalMap; // @default(normal) Bends the normal, for small bumps.
uniform float metallic;      // @range(0, 1, 0.01) @default(0)
uniform float roughness;     // @range(0, 1, 0.01) @default(0.5)
uniform vec3 emission;       // @color @default(#000000) Light that the surface gives off.

out vec4 fragColor;

void main() {
  vec4 base = albedo * vColor * texture(albedoMap, vUv);
  vec3 normal = mappedNormal(texture(normalMap, vUv).xyz, 1.0, vUv);
  vec3 color = pbr(vPosition, normal, base.rgb, metallic, roughness, 1.0) + emission;
  fragColor = vec4(applyFog(color, vPosition), base.a);
}
