import { WebGLRenderTarget } from "three";
import { CameraFollow, followed } from "../../../engine/camera/follow.ts";
import type { Entity } from "../../../engine/core/entity.ts";
import { Camera, CameraRig } from "../../../engine/render/camera.ts";
import type { Renderer } from "../../../engine/render/renderer.ts";
import { PREVIEW_ASPECT } from "./gizmos/camera.ts";
import type { Rectangle } from "./marks.ts";
import { ScreenPass } from "./screen-pass.ts";
import type { Viewpoint } from "./viewpoint.ts";

const MARGIN = 10;

/** Shows what a camera sees, in the corner of the view. */
export class CameraPreview {
  readonly #rig = new CameraRig();
  readonly #picture = new WebGLRenderTarget(1, 1, { samples: 4 });
  readonly #pass = ScreenPass.showing(this.#picture.texture);

  draw(renderer: Renderer, view: Viewpoint, entity: Entity): Rectangle {
    const { gl } = renderer;
    const width = Math.ceil(Math.min(320, view.width / 3));
    const height = Math.ceil(width / PREVIEW_ASPECT);
    const left = Math.floor(view.width - width - MARGIN);
    const { background, color } = entity.get(Camera);
    this.#picture.setSize(Math.round(width * gl.getPixelRatio()), Math.round(height * gl.getPixelRatio()));
    const camera = this.#rig.aim(entity, PREVIEW_ASPECT, 1);
    const follow = entity.find(CameraFollow);
    // The game will take it there at once.
    if (follow?.target?.alive) camera.position.copy(followed(entity, follow));
    camera.updateMatrixWorld();
    renderer.drawView(camera, {
      target: this.#picture,
      background: background === "color" ? color : undefined,
      effectsOf: entity,
    });
    gl.setViewport(left, MARGIN, width, height);
    this.#pass.draw(gl);
    gl.setViewport(0, 0, view.width, view.height);
    return { left, top: view.height - height - MARGIN, width, height };
  }

  dispose(): void {
    for (const part of [this.#picture, this.#pass]) part.dispose();
  }
}
