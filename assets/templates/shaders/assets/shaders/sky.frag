#include <diorama/lights>
#include <diorama/noise>

uniform vec3 zenith;      // @color @default(#2f6fd0) The colour straight up.
uniform vec3 horizon;     // @color @default(#cfe4f5)
uniform vec3 ground;      // @color @default(#6b7280) The colour straight down.
uniform vec3 glow;        // @color @default(#ffd9a0) The haze around the sun.
uniform float sunSize;    // @range(0, 10, 0.1) @default(1.5) The radius in degrees. It follows the directional light.
uniform float cloudCover; // @range(0, 1, 0.01) @default(0.45)
uniform vec3 cloudLight;  // @color @default(#ffffff)
uniform vec3 cloudShade;  // @color @default(#9fb0cc)
uniform float wind;       // @range(0, 4, 0.05) @default(1)
uniform float time;

in vec3 vRay;
out vec4 fragColor;

void main() {
  vec3 ray = normalize(vRay);
  vec3 sun = sunDirection();
  float nearSun = max(dot(ray, sun), 0.0);
  float haze = exp(-abs(ray.y) * 6.0);

  vec3 color = mix(ray.y > 0.0 ? zenith : ground, horizon, haze);
  color += glow * (pow(nearSun, 6.0) * haze * 0.5 + pow(nearSun, 120.0) * 0.5);
  float disc = smoothstep(-0.15, 0.15, sunSize - degrees(acos(min(nearSun, 1.0))));
  color += sunColor() * disc * 12.0 * step(0.0, ray.y);

  if (ray.y > 0.0) {
    // The clouds lie on a ceiling. Their sides are lit where they thin out towards the sun.
    vec2 at = ray.xz / (ray.y + 0.12) * 1.3 + time * wind * vec2(0.03, 0.01);
    float density = fractalNoise(at, 5);
    float lit = clamp(0.5 + (density - fractalNoise(at + sun.xz * 0.25, 3)) * 4.0, 0.0, 1.0);
    float cloud = smoothstep(0.0, 0.2, density - mix(0.8, 0.2, cloudCover)) * smoothstep(0.0, 0.12, ray.y);
    color = mix(color, mix(cloudShade, cloudLight, lit) + glow * pow(nearSun, 16.0) * lit * 0.6, cloud * 0.9);
  }
  fragColor = vec4(color, 1.0);
}
