import { type Camera, WebGLRenderTarget } from "three";
import type { Renderer } from "../../../engine/render/renderer.ts";
import { ScreenPass } from "./screen-pass.ts";

/** Draws a line around the selection's silhouette. */
export class Outline {
  readonly #mask = new WebGLRenderTarget(1, 1);
  readonly #pass = new ScreenPass(
    { mask: this.#mask.texture, reach: [0, 0] },
    /* glsl */ `
uniform sampler2D mask;
uniform vec2 reach;
void main() {
  float near = 0.0;
  for (int i = 0; i < 8; i++) near += texture(mask, at + reach * vec2(cos(float(i) * 0.7854), sin(float(i) * 0.7854))).a;
  color = vec4(1.0, 0.62, 0.2, min(near * 0.6, 1.0) * (1.0 - texture(mask, at).a));
}`,
  );

  draw(renderer: Renderer, camera: Camera, accepts: (slot: number) => boolean): void {
    const { x: width, y: height } = renderer.sizeOf();
    const reach = 2 * renderer.gl.getPixelRatio();
    this.#mask.setSize(width, height);
    renderer.drawIds(camera, this.#mask, accepts);
    this.#pass.set({ reach: [reach / width, reach / height] }).draw(renderer.gl);
  }

  dispose(): void {
    for (const part of [this.#mask, this.#pass]) part.dispose();
  }
}
