// Including <diorama/scene> has this drawn after the opaque scene, whose colour and depth it can then read.
#include <diorama/surface>
#include <diorama/scene>
#include <diorama/pbr>
#include <diorama/noise>
#include <diorama/fog>

uniform vec3 shallow;        // @color @default(#7ff0e0) Tints what lies just under the surface.
uniform vec3 deep;           // @color @default(#0b5c8f) The colour where the bottom is out of sight.
uniform sampler2D albedoMap; // Multiplies the deep colour.
uniform float clarity;       // @range(0.1, 20, 0.1) @default(2) How many metres one can see into it.
uniform float refraction;    // @range(0, 2, 0.01) @default(0.6) How much the ripples bend what lies below.
uniform float ripples;       // @range(0, 1, 0.01) @default(0.25) The strength of the small waves.
uniform vec3 foam;           // @color @default(#ffffff)
uniform float foamDepth;     // @range(0, 2, 0.01) @default(0.3) Foam gathers where it is shallower than this.
uniform float speed;
uniform float time;

out vec4 fragColor;

float rippleHeight(vec2 at) {
  float drift = time * speed;
  return valueNoise(at * vec2(0.9, 1.6) + drift * vec2(0.3, 0.4)) + valueNoise(at.yx * vec2(3.3, 2.1) - drift * 0.5) * 0.4;
}

void main() {
  vec3 toEye = normalize(cameraPosition - vPosition);
  float depth = depthOf(vPosition);

  // Far ripples are flattened, since they would only shimmer.
  const vec2 nudge = vec2(0.05, 0.0);
  vec2 at = vPosition.xz;
  vec2 slope = (vec2(rippleHeight(at + nudge.xy), rippleHeight(at + nudge.yx)) - rippleHeight(at)) / nudge.x;
  slope *= ripples * 0.4 / (1.0 + depth * 0.03);
  vec3 normal = normalize(surfaceNormal() - vec3(slope.x, 0.0, slope.y));

  // Refraction shifts the view of the bottom, unless that would pick up something in front of the water.
  vec2 straight = screenUv();
  vec2 bent = straight + normal.xz * refraction * clamp(sceneDepth(straight) - depth, 0.0, 1.0) / depth;
  if (sceneDepth(bent) < depth) bent = straight;
  float murk = 1.0 - exp(-max(sceneDepth(bent) - depth, 0.0) / clarity);
  vec3 seen = sceneColor(bent) * mix(vec3(1.0), shallow, min(murk * 4.0, 1.0));
  vec3 daylight = blinnPhong(vPosition, vec3(0.0, 1.0, 0.0), vec3(1.0), vec3(0.0), 1.0);
  vec3 color = mix(seen, deep * texture(albedoMap, vUv).rgb * daylight, murk);

  vec3 mirrored = reflect(-toEye, normal);
  mirrored.y = abs(mirrored.y);
  float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 5.0);
  color = mix(color, skyReflection(mirrored, 0.05), fresnel);
  color += blinnPhong(vPosition, normal, vec3(0.0), vec3(2.0), 900.0);

  // Lines of foam run towards the shore, and noise breaks them up.
  float shore = 1.0 - distance(scenePosition(straight).y, vPosition.y) / max(foamDepth, 1e-4);
  float lines = sin(shore * 12.0 - time * speed * 1.5) * 0.18 + (rippleHeight(at * 2.5) - 0.7) * 0.4;
  float froth = smoothstep(0.6, 0.68, shore + lines) * step(depth, sceneDepth(straight) + 0.5);
  color = mix(color, foam * (daylight + 0.15), froth * 0.9);

  fragColor = vec4(applyFog(color, vPosition), 1.0);
}
