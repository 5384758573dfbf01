import { DepthTexture, OrthographicCamera, type Ray, Vector3, WebGLRenderTarget } from "three";
import type { Entity } from "../../../engine/core/entity.ts";
import type { Renderer } from "../../../engine/render/renderer.ts";
import { ScreenPass } from "./screen-pass.ts";
import type { Viewpoint } from "./viewpoint.ts";

type Accepts = (slot: number) => boolean;

const MAX_24_BITS = 0xffffff;
const RAY_RADIUS = 0.005;

/** Draws single pixels with the materials' own shaders, so skins, cut-outs and moved vertices count as they show. */
export class PixelPicker {
  readonly #ids = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  readonly #depth = new WebGLRenderTarget(1, 1);
  /** WebGL cannot read depth back, so this writes it as a colour. */
  readonly #packDepth = new ScreenPass(
    { depth: this.#ids.depthTexture },
    /* glsl */ `
uniform highp sampler2D depth;
void main() {
  uint bits = uint(texture(depth, at).r * ${MAX_24_BITS}.0);
  color = vec4(vec3(uvec3(bits, bits >> 8, bits >> 16) & 255u) / 255.0, 1.0);
}`,
  );

  constructor(private readonly renderer: Renderer) {}

  entityAt({ camera: whole, width, height }: Viewpoint, x: number, y: number, accepts: Accepts): Entity | undefined {
    const camera = whole.clone();
    camera.setViewOffset(width, height, x - 0.5, y - 0.5, 1, 1);
    this.renderer.drawIds(camera, this.#ids, accepts);
    return this.renderer.game.world.at(this.#read(this.#ids));
  }

  surfaceOn(ray: Ray, reach: number, accepts: Accepts): Vector3 | undefined {
    const rough = this.#meet(ray, 0, reach, accepts);
    if (rough === undefined) return undefined;
    // Depth has 24 bits, so a second look at just the stretch around the first answer makes it exact.
    const margin = reach / 10_000;
    return ray.at(this.#meet(ray, Math.max(rough - margin, 0), rough + margin, accepts) ?? rough, new Vector3());
  }

  dispose(): void {
    for (const part of [this.#ids, this.#depth, this.#packDepth]) part.dispose();
  }

  #meet(ray: Ray, from: number, to: number, accepts: Accepts): number | undefined {
    const camera = new OrthographicCamera(-RAY_RADIUS, RAY_RADIUS, RAY_RADIUS, -RAY_RADIUS, 0, to - from);
    ray.at(from, camera.position);
    camera.quaternion.setFromUnitVectors(new Vector3(0, 0, -1), ray.direction);
    camera.updateMatrixWorld();
    this.renderer.drawIds(camera, this.#ids, accepts);
    this.#packDepth.draw(this.renderer.gl, this.#depth);
    const share = this.#read(this.#depth) / MAX_24_BITS;
    return share < 0.999999 ? from + share * (to - from) : undefined;
  }

  #read(target: WebGLRenderTarget): number {
    const pixel = new Uint8Array(4);
    this.renderer.gl.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
    return pixel[0] | (pixel[1] << 8) | (pixel[2] << 16);
  }
}
