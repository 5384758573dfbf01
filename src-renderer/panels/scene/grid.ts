import { Matrix4, Vector3, type WebGLRenderer } from "three";
import { ScreenPass } from "./screen-pass.ts";
import { unitAxis, type Viewpoint } from "./viewpoint.ts";

/** Lines at powers of ten that suit the zoom, and the world's axes. They fade before they would shimmer. */
export class Grid {
  readonly #pass = new ScreenPass(
    {
      eye: new Vector3(),
      corner: new Matrix4(),
      slope: new Matrix4(),
      toClip: new Matrix4(),
      normal: new Vector3(),
      level: 0,
      lift: 0,
      density: 1,
    },
    /* glsl */ `
uniform vec3 eye, normal;
uniform mat4 corner, slope, toClip;
uniform float level, lift, density;
const mat3 AXIS_COLORS = mat3(0.96, 0.38, 0.42, 0.5, 0.82, 0.32, 0.3, 0.56, 1.0);
float lines(vec3 world, vec3 pixel, float size) {
  vec3 line = (1.0 - min(abs(fract(world / size - 0.5) - 0.5) * size / pixel, 1.0)) * (1.0 - normal);
  return max(line.x, max(line.y, line.z)) * (1.0 - smoothstep(0.04, 0.25, length(pixel) / size));
}
void main() {
  vec4 screen = vec4(at * 2.0 - 1.0, 0.0, 1.0);
  vec3 start = (corner * screen).xyz, way = (slope * screen).xyz;
  float along = -dot(eye + start, normal) / dot(way, normal);
  vec3 world = eye + start + way * along, pixel = fwidth(world) * density + 1e-9;
  vec4 clip = toClip * vec4(start + way * (along - lift), 1.0);
  if (!(abs(clip.z) < clip.w)) discard;
  gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
  float size = pow(10.0, floor(level)), fading = fract(level);
  float strength = max(lines(world, pixel, size) * 0.2 * (1.0 - fading), lines(world, pixel, size * 10.0) * mix(0.34, 0.2, fading));
  color = vec4(0.82, 0.86, 0.94, max(strength, lines(world, pixel, size * 100.0) * 0.34));
  vec3 onZero = (1.0 - min(abs(world) / (pixel * 1.2), 1.0)) * (1.0 - normal);
  vec3 onAxis = (onZero.yzx + onZero.zxy) * (1.0 - normal);
  float axis = max(onAxis.x, max(onAxis.y, onAxis.z));
  if (axis > 0.0) color = vec4(AXIS_COLORS * step(axis, onAxis), max(color.a, axis * 0.8));
  color.a *= smoothstep(0.0, 0.25, abs(dot(normalize(way), normal)));
}`,
    { depthTest: true },
  );

  draw(gl: WebGLRenderer, view: Viewpoint): void {
    const { camera, pose, isOrthographic } = view;
    // All is relative to the eye, and rays come from the lens's shape, since unprojecting loses too many bits.
    const turn = new Matrix4().makeRotationFromQuaternion(camera.quaternion);
    const [width, height] = [1 / camera.projectionMatrix.elements[0], 1 / camera.projectionMatrix.elements[5]];
    const spread = (isOn: boolean): Matrix4 => new Matrix4().makeScale(isOn ? width : 0, isOn ? height : 0, 0);
    const reach = isOrthographic ? pose.distance : Math.max(pose.distance, Math.abs(camera.position.y));
    this.#pass.set({
      eye: camera.position,
      corner: spread(isOrthographic).premultiply(turn),
      slope: spread(!isOrthographic).setPosition(0, 0, -1).premultiply(turn),
      toClip: turn.clone().invert().premultiply(camera.projectionMatrix),
      normal: unitAxis(view.gridAxis),
      level: Math.log10(reach / 12),
      // Keeps a floor at height 0 from flickering through the lines.
      lift: reach * 0.002,
      // A line one device pixel wide all but vanishes on a dense screen.
      density: Math.max(1, gl.getPixelRatio()),
    });
    this.#pass.draw(gl);
  }

  dispose(): void {
    this.#pass.dispose();
  }
}
