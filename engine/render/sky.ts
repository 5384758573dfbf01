import { BufferAttribute, BufferGeometry, type Camera, GLSL3, Matrix4, Mesh, RawShaderMaterial } from "three";
import { parseColor } from "../core/color.ts";
import type { Component } from "../core/component.ts";
import type { Environment } from "./environment.ts";

/** One triangle that covers the screen, with `position` in clip space. */
export function createScreenTriangle(material: RawShaderMaterial): Mesh {
  const corners = new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3);
  const triangle = new Mesh(new BufferGeometry().setAttribute("position", corners), material);
  triangle.frustumCulled = false;
  return triangle;
}

/** The environment's gradient, drawn last at the far plane so that it only fills what is left. */
export class Sky {
  readonly #uniforms = { unproject: { value: new Matrix4() }, colors: { value: [] as number[] } };
  readonly #material = new RawShaderMaterial({
    glslVersion: GLSL3,
    uniforms: this.#uniforms,
    depthWrite: false,
    vertexShader: /* glsl */ `
in vec3 position;
uniform mat4 unproject;
out vec3 ray;
void main() {
  vec4 near = unproject * vec4(position.xy, -1.0, 1.0), far = unproject * vec4(position.xy, 0.9, 1.0);
  ray = far.xyz / far.w - near.xyz / near.w;
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`,
    fragmentShader: /* glsl */ `
precision highp float;
in vec3 ray;
uniform vec4 colors[3];
out vec4 color;
void main() {
  float up = normalize(ray).y;
  color = mix(colors[1], colors[up > 0.0 ? 0 : 2], 1.0 - pow(max(1.0 - abs(up), 0.0), 4.0));
}`,
  });
  readonly #triangle = createScreenTriangle(this.#material);

  aim(camera: Camera, { sky, horizon, ground }: Component<typeof Environment>): Mesh {
    this.#uniforms.unproject.value.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
    this.#uniforms.colors.value = [sky, horizon, ground].flatMap(parseColor);
    return this.#triangle;
  }

  dispose(): void {
    this.#material.dispose();
    this.#triangle.geometry.dispose();
  }
}
