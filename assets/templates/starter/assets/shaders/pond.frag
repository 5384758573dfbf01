#include <diorama/lights>

uniform vec3 shallow;  // @color @default(#7fe3dc) The water at the rim.
uniform vec3 deep;     // @color @default(#1f7fc4) The water in the middle.
uniform float ripples; // @range(0, 40) @default(18) How close the rings are.
uniform float speed;   // @range(0, 6, 0.1) @default(1.6) How fast they travel.
uniform float time;

in vec3 vPosition, vNormal;
in vec2 vUv;
out vec4 fragColor;

void main() {
  vec2 offset = vUv * 2.0 - 1.0;
  float wobble = sin(offset.x * 7.0 + time) * sin(offset.y * 6.0 - time);
  float radius = length(offset) + wobble * 0.03;

  float rings = smoothstep(0.86, 0.98, sin(radius * ripples - time * speed));
  float foam = smoothstep(0.88, 0.92, radius);
  vec3 color = mix(deep, shallow, radius * radius);
  color = mix(color, vec3(0.9), max(foam, rings * 0.35 * radius));

  vec3 lit = blinnPhong(vPosition, normalize(vNormal), color, vec3(0.3), 80.0);
  fragColor = vec4(lit, 1.0);
}
