import type { ReactNode } from "react";
import { DoubleSide } from "three";

const vertexShader = /* glsl */ `
varying vec3 world;
void main() {
  world = vec3(position.x + cameraPosition.x, 0.0, position.y + cameraPosition.z);
  gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}`;

const fragmentShader = /* glsl */ `
varying vec3 world;
vec2 lines(vec2 at) { return 1.0 - min(abs(fract(at - 0.5) - 0.5) / fwidth(at), 1.0); }
float grid(float size) {
  vec2 at = world.xz / size, line = lines(at);
  return max(line.x, line.y) * (1.0 - smoothstep(0.05, 0.3, length(fwidth(at))));
}
void main() {
  vec2 axis = 1.0 - min(abs(world.zx) / fwidth(world.zx), 1.0);
  vec3 color = axis.x > 0.0 ? vec3(0.96, 0.44, 0.48) : axis.y > 0.0 ? vec3(0.25, 0.5, 1.0) : vec3(1.0);
  float strength = max(max(grid(1.0) * 0.25, grid(10.0) * 0.45), max(axis.x, axis.y) * 0.8);
  gl_FragColor = vec4(color, strength * smoothstep(0.0, 0.25, abs(normalize(world - cameraPosition).y)));
}`;

/** Metre lines on the ground, which fade before they would shimmer. */
export function Grid(): ReactNode {
  return (
    <mesh frustumCulled={false}>
      <planeGeometry args={[2000, 2000, 20, 20]} />
      <shaderMaterial
        args={[{ vertexShader, fragmentShader, transparent: true, depthWrite: false, side: DoubleSide }]}
      />
    </mesh>
  );
}
