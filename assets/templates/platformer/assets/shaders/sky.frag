// An evening sky over a sea of clouds.
#include <diorama/noise>

uniform vec3 zenith;     // @color @default(#5aa0f5) The colour straight up.
uniform vec3 horizon;    // @color @default(#ffe2d2)
uniform vec3 cloudLight; // @color @default(#fff3f0)
uniform vec3 cloudShade; // @color @default(#8c9ff0)
uniform float sea;       // @range(-100, 0, 1) @default(-28) The height of the clouds, in metres.
uniform float time;
uniform vec3 cameraPosition;

in vec3 vPosition;
out vec4 fragColor;

void main() {
  vec3 ray = normalize(vPosition - cameraPosition);
  vec3 color = mix(horizon, zenith, 1.0 - exp(-max(ray.y, 0.0) * 10.0));
  if (ray.y < 0.0) {
    float far = max(cameraPosition.y - sea, 1.0) / -ray.y;
    vec2 at = (cameraPosition.xz + ray.xz * far) * 0.045 + time * vec2(0.025, 0.01);
    // Two soft steps make banks of cloud out of smooth noise.
    float height = fractalNoise(at, 3);
    float light = smoothstep(0.42, 0.46, height) * 0.3 + smoothstep(0.55, 0.58, height) * 0.45 + height * 0.3;
    color = mix(horizon, mix(cloudShade, cloudLight, light), exp(-far * 0.004));
  }
  fragColor = vec4(color, 1.0);
}
