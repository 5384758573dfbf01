import { type Camera, GLSL3, RawShaderMaterial, Vector2, WebGLRenderTarget } from "three";
import type { Renderer } from "../../../engine/render/renderer.ts";
import { createScreenTriangle } from "./screen-triangle.ts";

/** Draws a line around the selection's silhouette. */
export class Outline {
  readonly #mask = new WebGLRenderTarget(1, 1);
  readonly #reach = new Vector2();
  readonly #material = new RawShaderMaterial({
    glslVersion: GLSL3,
    transparent: true,
    depthTest: false,
    uniforms: { mask: { value: this.#mask.texture }, reach: { value: this.#reach } },
    vertexShader: /* glsl */ `
in vec3 position;
out vec2 at;
void main() { at = position.xy * 0.5 + 0.5; gl_Position = vec4(position, 1.0); }`,
    fragmentShader: /* glsl */ `
precision highp float;
uniform sampler2D mask;
uniform vec2 reach;
in vec2 at;
out vec4 color;
void main() {
  float near = 0.0;
  for (int i = 0; i < 8; i++) near += texture(mask, at + reach * vec2(cos(float(i) * 0.7854), sin(float(i) * 0.7854))).a;
  color = vec4(1.0, 0.62, 0.2, min(near * 0.6, 1.0) * (1.0 - texture(mask, at).a));
}`,
  });
  readonly #triangle = createScreenTriangle(this.#material);

  draw(renderer: Renderer, camera: Camera, slots: ReadonlySet<number>): void {
    if (slots.size === 0) return;
    const { width, height, clientWidth, clientHeight } = renderer.gl.domElement;
    this.#mask.setSize(width, height);
    this.#reach.set(2 / clientWidth, 2 / clientHeight);
    renderer.drawIds(camera, this.#mask, (slot) => slots.has(slot));
    renderer.gl.render(this.#triangle, camera);
  }

  dispose(): void {
    for (const part of [this.#mask, this.#material, this.#triangle.geometry]) part.dispose();
  }
}
