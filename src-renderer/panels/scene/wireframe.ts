import { DepthTexture, WebGLRenderTarget } from "three";
import type { Renderer } from "../../../engine/render/renderer.ts";
import { ScreenPass } from "./screen-pass.ts";
import type { Viewpoint } from "./viewpoint.ts";

/** Draws the edges of the triangles that are in sight, over their surfaces. */
export class Wireframe {
  readonly #edges = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  readonly #pass = new ScreenPass(
    { edges: this.#edges.depthTexture, lift: [0, 0] },
    /* glsl */ `
uniform highp sampler2D edges;
uniform vec2 lift;
void main() {
  float depth = texture(edges, at).r;
  if (depth == 1.0) discard;
  gl_FragDepth = depth - lift.x - lift.y * (1.0 - depth);
  color = vec4(0.03, 0.04, 0.07, 0.55);
}`,
    { depthTest: true },
  );

  draw(renderer: Renderer, view: Viewpoint, accepts?: (slot: number) => boolean): void {
    const { x: width, y: height } = renderer.sizeOf();
    const { camera, pose } = view;
    this.#edges.setSize(width, height);
    renderer.drawIds(camera, this.#edges, accepts, { wireframe: true });
    // Nearer by a share of the distance, so that an edge's own faces do not hide it.
    const share = 0.004;
    const lift = view.isOrthographic ? [(share * pose.distance) / (camera.far - camera.near), 0] : [0, share];
    this.#pass.set({ lift }).draw(renderer.gl);
  }

  dispose(): void {
    for (const part of [this.#edges, this.#pass]) part.dispose();
  }
}
