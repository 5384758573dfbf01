import {
  type Camera,
  CubeCamera,
  HalfFloatType,
  LinearMipmapLinearFilter,
  WebGLCoordinateSystem,
  WebGLCubeRenderTarget,
} from "three";
import type { Component } from "../core/component.ts";
import type { Store } from "../core/store.ts";
import { imageSkyProgram, skyBlurProgram } from "../shader/builtin-programs.ts";
import { ROUGHEST_SKY_LEVEL } from "../shader/light-limits.ts";
import type { Drawer, DrawOptions } from "./drawers.ts";
import type { Renderer } from "./renderer.ts";
import type { Skybox } from "./skybox.ts";
import { Surface } from "./surface.ts";
import { SurfaceSlot } from "./surface-slot.ts";

const SIZE = 128;

function createCube(generateMipmaps: boolean): WebGLCubeRenderTarget {
  const options = { type: HalfFloatType, depthBuffer: false, minFilter: LinearMipmapLinearFilter, generateMipmaps };
  return new WebGLCubeRenderTarget(SIZE, options);
}

/** Shows the skybox, and lights the scene with it: the sky is drawn into a cube, whose mipmaps are ever rougher blurs. */
export class SkyboxDrawer implements Drawer {
  readonly #sharp = createCube(true);
  readonly #blurred = createCube(false);
  readonly #cameras = new CubeCamera(0.1, 1000, this.#sharp);
  readonly #slot: SurfaceSlot;
  readonly #blur: Surface;
  #lighting: Component<typeof Skybox>["lighting"] = "off";
  /** What the cube was drawn from. */
  #captured: [Surface, string] | undefined;

  constructor(
    private readonly renderer: Renderer,
    private readonly store: Store<typeof Skybox.fields>,
  ) {
    this.#slot = new SurfaceSlot(renderer);
    this.#blur = new Surface(renderer, skyBlurProgram);
    // three makes a level that can be drawn into for each member.
    this.#blurred.texture.mipmaps = Array(ROUGHEST_SKY_LEVEL + 1).fill({});
    this.#cameras.coordinateSystem = WebGLCoordinateSystem;
    this.#cameras.updateCoordinateSystem();
    this.#cameras.updateMatrixWorld();
  }

  prepare(): void {
    const [, values] = [...this.store.rows].find(([entity]) => entity.active) ?? [];
    const { material, image, turn, brightness, uniforms = {}, lighting = "off" } = values ?? {};
    this.renderer.sky = material
      ? this.#slot.follow(material, uniforms)
      : this.#slot.follow(image ? imageSkyProgram : null, { image, turn, brightness });
    this.#lighting = lighting;
    this.#blur.refresh();
  }

  drawAhead({ alpha = 1 }: DrawOptions): void {
    const { sky, lighting, uniforms } = this.renderer;
    lighting.skyMap = undefined;
    if (!sky || this.#lighting === "off") return;
    lighting.update(alpha);
    const { value: now } = uniforms.time;
    // A still sky is drawn at time 0, so that the light does not depend on when that happened.
    const time = this.#lighting === "moving" ? now : 0;
    const sun = uniforms.dioramaLightCount.value > 0 && uniforms.dioramaLights.value.slice(4, 11);
    const key = `${sky.version} ${time} ${sun} ${uniforms.dioramaGradient.value}`;
    if (this.#captured?.[0] !== sky || this.#captured[1] !== key) {
      uniforms.time.value = time;
      this.#capture(sky);
      uniforms.time.value = now;
      this.#captured = [sky, key];
    }
    lighting.skyMap = this.#blurred.texture;
  }

  dispose(): void {
    for (const part of [this.#sharp, this.#blurred, this.#slot, this.#blur]) part.dispose();
  }

  #capture(sky: Surface): void {
    const drawFaces = (surface: Surface, target: WebGLCubeRenderTarget, level: number): void => {
      target.viewport.set(0, 0, SIZE >> level, SIZE >> level);
      for (const [face, camera] of this.#cameras.children.entries()) {
        this.renderer.drawScreen(surface, camera as Camera, { target, face, level, linear: true, raw: true });
      }
    };
    drawFaces(sky, this.#sharp, 0);
    for (let level = 0; level <= ROUGHEST_SKY_LEVEL; level++) {
      this.#blur.refresh({ roughness: level / ROUGHEST_SKY_LEVEL });
      this.#blur.uniforms.source.value = this.#sharp.texture;
      drawFaces(this.#blur, this.#blurred, level);
    }
  }
}
