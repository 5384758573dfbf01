#include <diorama/mesh>

uniform float waveHeight; // @range(0, 1, 0.01) @default(0.06) In metres.
uniform float waveLength; // @range(0.5, 30, 0.1) @default(5) Of the longest wave, in metres.
uniform float speed;      // @range(0, 4, 0.05) @default(1)
uniform float time;

void main() {
  readVertex();

  // Three sine waves that cross each other. Their slopes tilt the normal.
  float height = 0.0;
  vec2 slope = vec2(0.0);
  vec2 wave = vec2(0.8, 0.6) * 6.2832 / waveLength;
  float amplitude = waveHeight * 0.5;
  for (int i = 0; i < 3; i++) {
    float phase = dot(wave, vPosition.xz) - time * speed * sqrt(length(wave));
    height += amplitude * sin(phase);
    slope += amplitude * cos(phase) * wave;
    wave = mat2(0.3, 1.4, -1.4, 0.3) * wave;
    amplitude *= 0.6;
  }
  vPosition.y += height;
  vNormal = normalize(vNormal - vec3(slope.x, 0.0, slope.y));
  gl_Position = toClip(vPosition);
}
