uniform vec3 sky;    // @color @default(#150b3a) While the game runs, the level's moods set these colours.
uniform vec3 haze;   // @color @default(#ff4d8d)
uniform vec3 neon;   // @color @default(#ff9ec7)
uniform vec3 sun;    // @color @default(#ffe9a8)
uniform float pulse; // @range(0, 1, 0.01) 1 on each beat of the music.
uniform vec3 cameraPosition;
uniform vec2 resolution;
uniform float time;

in vec2 vUv;
out vec4 fragColor;

float hash(vec2 p) { return fract(sin(dot(p, vec2(127.1, 311.7))) * 43758.5453); }

// Straight slopes between peaks and valleys of random heights.
float ridge(float x, float seed) {
  float cell = floor(x), isPeak = mod(cell, 2.0);
  float from = hash(vec2(cell, seed)) * 0.5 + isPeak * 0.5;
  float to = hash(vec2(cell + 1.0, seed)) * 0.5 + (1.0 - isPeak) * 0.5;
  return mix(from, to, x - cell);
}

void main() {
  // In picture heights, from the middle of the bottom edge.
  vec2 at = vec2((vUv.x - 0.5) * resolution.x / resolution.y, vUv.y);
  float pixel = 1.0 / resolution.y;
  float low = 1.0 - smoothstep(0.2, 1.05, at.y);
  vec3 color = mix(sky, haze, low * low * low * 0.6);

  vec2 grid = (at + vec2(cameraPosition.x * 0.001, 0.0)) * 16.0, cell = floor(grid);
  float chance = hash(cell);
  float star = length(grid - cell - 0.15 - 0.7 * fract(chance * vec2(17.0, 41.0))) / 16.0;
  color += smoothstep(0.0022, 0.0004, star) * step(chance, 0.4) * (1.0 - low) * (0.5 + 0.4 * sin(time * 2.0 + chance * 90.0));

  // The sun swells on the beat, and sends out a ring.
  vec2 fromSun = at - vec2(0.34, 0.56);
  float radius = 0.2 + pulse * 0.006, outside = length(fromSun) - radius;
  color += haze * exp(-max(outside, 0.0) * 9.0) * (0.25 + pulse * 0.1);
  color += neon * smoothstep(0.003, 0.0, abs(outside - (1.0 - pow(pulse, 0.33)) * 0.09)) * pulse * 0.5;
  vec3 face = mix(haze, sun, smoothstep(-0.16, 0.2, fromSun.y));
  color = mix(color, face, smoothstep(pixel, -pixel, outside) * 0.85);

  // Three ranges of hills. The nearer ones pass faster and are darker, so that the level stands out.
  for (float layer = 1.0; layer <= 3.0; layer++) {
    float x = (at.x + cameraPosition.x * 0.004 * layer * layer) * (7.0 - layer);
    float below = 0.47 - layer * 0.085 + ridge(x, layer) * 0.17 - at.y;
    vec3 hill = sky * (1.2 - layer * 0.2) + haze * (0.015 + 0.35 * below) / (layer * layer * layer) * 2.0;
    hill += neon * smoothstep(0.004, 0.0, below) * (0.2 + pulse * 0.2) / layer;
    color = mix(color, hill, smoothstep(-pixel, pixel, below));
  }
  fragColor = vec4(color * (1.0 + (hash(gl_FragCoord.xy) - 0.5) * 0.03), 1.0);
}
