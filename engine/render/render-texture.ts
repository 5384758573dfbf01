import { HalfFloatType, LinearMipmapLinearFilter, WebGLRenderTarget } from "three";
import { defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import { Camera, CameraRig, OffscreenMarks } from "./camera.ts";
import { type Drawer, Drawers, type DrawOptions } from "./drawers.ts";
import type { Renderer } from "./renderer.ts";

const MAX_SIZE = 4096;

export const RenderTexture = defineComponent(
  "renderTexture",
  {
    image: field.asset("image", { help: "Materials that use this image show the camera's picture in its place." }),
    width: field.number({ default: 512, min: 1, max: MAX_SIZE, integer: true, unit: "px" }),
    height: field.number({ default: 512, min: 1, max: MAX_SIZE, integer: true, unit: "px" }),
  },
  {
    help: "Makes the camera draw into a texture instead of the screen.",
    requires: [Camera],
    feature(game): void {
      game.use(OffscreenMarks).push(RenderTexture);
      game.use(Drawers).push((renderer) => new RenderTextureDrawer(renderer));
    },
  },
);

class RenderTextureDrawer implements Drawer {
  readonly #rig = new CameraRig();
  /** By image id. */
  readonly #targets = new Map<string, WebGLRenderTarget>();
  #cameras = new Map<string, Entity>();

  constructor(private readonly renderer: Renderer) {}

  provide(): void {
    const { game, liveTextures, liveTexturesChanged } = this.renderer;
    this.#cameras = new Map();
    for (const [entity, { image, width, height }] of game.store(RenderTexture).rows) {
      const id = game.resources.catalog.find(image)?.id;
      if (!id || !entity.active || !entity.has(Camera)) continue;
      this.#cameras.set(id, entity);
      let target = this.#targets.get(id);
      if (!target) {
        // Multisampling also lets the camera see its own picture, since drawing reaches the texture only at the end.
        const options = { type: HalfFloatType, samples: 4, generateMipmaps: true, minFilter: LinearMipmapLinearFilter };
        target = new WebGLRenderTarget(1, 1, options);
        this.#targets.set(id, target);
        liveTextures.set(id, target.texture);
        liveTexturesChanged.emit();
      }
      const [across, down] = [width, height].map((size) => Math.min(Math.max(Math.round(size), 1), MAX_SIZE));
      target.setSize(across, down);
    }
    for (const [id, target] of this.#targets) {
      if (this.#cameras.has(id)) continue;
      target.dispose();
      this.#targets.delete(id);
      liveTextures.delete(id);
      liveTexturesChanged.emit();
    }
  }

  drawAhead({ alpha = 1 }: DrawOptions): void {
    const priorityOf = (entity: Entity): number => entity.get(Camera).priority;
    for (const [id, entity] of [...this.#cameras].sort(([, a], [, b]) => priorityOf(a) - priorityOf(b))) {
      const target = this.#targets.get(id) as WebGLRenderTarget;
      const { background, color } = entity.get(Camera);
      this.renderer.drawView(this.#rig.aim(entity, target.width / target.height, alpha), {
        alpha,
        background: background === "color" ? color : undefined,
        effectsOf: entity,
        target,
        linear: true,
        raw: true,
      });
    }
  }

  dispose(): void {
    for (const target of this.#targets.values()) target.dispose();
  }
}
