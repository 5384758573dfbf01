// Inks the scene's edges, from its depth and normals, and blurs the top and bottom as a lens does with a miniature.
#include <diorama/scene>

uniform vec3 ink;         // @color @default(#241a33)
uniform float outlines;   // @range(0, 1, 0.01) @default(0.6) Ink where one thing stands before another.
uniform float creases;    // @range(0, 1, 0.01) @default(0.3) Ink where a surface folds.
uniform float inkReach;   // @range(1, 200, 1) @default(40) The distance in metres at which the ink ends.
uniform float blur;       // @range(0, 2, 0.01) @default(0.4) In hundredths of the picture's height.
uniform float focusLine;  // @range(0, 1, 0.01) @default(0.5) How high up the sharp band lies.

out vec4 fragColor;

void main() {
  vec2 at = screenUv();
  vec2 pixel = 1.0 / resolution;

  float softness = smoothstep(0.2, 0.5, abs(at.y - focusLine));
  vec3 color = vec3(0.0);
  for (float i = 0.0; i < 8.0; i++) {
    vec2 spiral = vec2(cos(i * 2.4), sin(i * 2.4)) * sqrt((i + 0.5) / 8.0);
    color += sceneColor(at + spiral * pixel * softness * blur * resolution.y / 100.0) / 8.0;
  }

  // On a flat surface 1 / depth changes evenly, so whatever is left over is a jump.
  vec2 right = vec2(pixel.x, 0.0), up = vec2(0.0, pixel.y);
  float depth = sceneDepth(at);
  vec4 around = depth / vec4(sceneDepth(at - right), sceneDepth(at + right), sceneDepth(at - up), sceneDepth(at + up));
  float jump = smoothstep(0.02, 0.06, 4.0 - dot(around, vec4(1.0)));
  vec3 normal = sceneNormal(at);
  float fold = smoothstep(0.2, 0.5, 1.0 - min(dot(normal, sceneNormal(at + right)), dot(normal, sceneNormal(at + up))));

  float reach = (1.0 - smoothstep(inkReach * 0.5, inkReach, depth)) * (1.0 - softness);
  fragColor = vec4(mix(color, ink, max(jump * outlines, fold * creases) * reach), 1.0);
}
