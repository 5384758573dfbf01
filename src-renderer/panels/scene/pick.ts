import { type PerspectiveCamera, WebGLRenderTarget } from "three";
import type { Entity } from "../../../engine/core/entity.ts";
import type { Renderer } from "../../../engine/render/renderer.ts";

/** The entity drawn at a point of the canvas, found by drawing just that pixel with the materials' own shaders. */
export function pickEntity(renderer: Renderer, view: PerspectiveCamera, x: number, y: number): Entity | undefined {
  const { clientWidth, clientHeight } = renderer.gl.domElement;
  const camera = view.clone();
  camera.setViewOffset(clientWidth, clientHeight, x, y, 1, 1);
  camera.updateMatrixWorld();
  const target = new WebGLRenderTarget(1, 1);
  const pixel = new Uint8Array(4);
  renderer.drawIds(camera, target);
  renderer.gl.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
  target.dispose();
  return renderer.game.world.at(pixel[0] | (pixel[1] << 8) | (pixel[2] << 16));
}
