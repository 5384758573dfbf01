import { type Camera, Matrix4, type Object3D, OrthographicCamera } from "three";
import type { Entity } from "../core/entity.ts";
import type { Feature, Game } from "../core/game.ts";
import { Quads } from "../quads/quads.ts";
import { type Drawer, Drawers, type DrawOptions } from "../render/drawers.ts";
import type { Renderer } from "../render/renderer.ts";
import { Canvas } from "./canvas.ts";
import { Supplies } from "./supplies.ts";

/** One user of the canvas. It only reads the simulation. */
export interface CanvasLayer {
  /** Asks for what it will need, so that the first frame can wait for it. */
  prepare?(supplies: Supplies): void;
  draw(canvas: Canvas, options: DrawOptions): void;
}

/** Reports a value that cannot be drawn, such as a misspelt colour, once for each entity and not every frame. */
export function paintingFaults(game: Game): (entity: Entity, error: unknown) => void {
  const reported = new WeakSet<Entity>();
  return (entity, error) => {
    if (!reported.has(entity)) game.reportError(error, "", `On "${entity.name}"`);
    reported.add(entity);
  };
}

/** From back to front. */
type CanvasLayers = Partial<Record<"worldText" | "scripts" | "ui", CanvasLayer>>;

/** Fills a canvas before each frame, and puts what is on its screen over the finished picture. */
class OverlayDrawer implements Drawer {
  readonly #supplies: Supplies;
  readonly #quads: Quads;
  readonly #canvas: Canvas;
  readonly #objects: Object3D[] = [];
  /** The quads lie on its near plane, so nothing hides them. */
  readonly #camera = new OrthographicCamera(0, 1, 0, 1, 0, 1);

  constructor(
    private readonly renderer: Renderer,
    private readonly layers: CanvasLayers,
  ) {
    this.#supplies = new Supplies(renderer);
    this.#quads = new Quads(renderer);
    this.#canvas = new Canvas(this.#quads, this.#supplies);
  }

  prepare(): void {
    for (const layer of Object.values(this.layers)) layer.prepare?.(this.#supplies);
  }

  drawAhead(options: DrawOptions, camera: Camera): void {
    const { renderer, layers } = this;
    const canvas = this.#canvas;
    const size = renderer.sizeOf(options.target);
    const { width, height, scale = size.y / height } = options.screen ?? { width: size.x, height: size.y };
    Object.assign(this.#camera, { right: size.x, bottom: size.y }).updateProjectionMatrix();
    Object.assign(canvas, { width, height, time: renderer.uniforms.time.value });
    canvas.toDevice.makeScale(scale, scale, 1);
    canvas.view.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    canvas.view.premultiply(new Matrix4().makeScale(1, size.y / 2, 1));
    canvas.world.count = this.#objects.length = 0;
    this.#supplies.nextFrame();
    this.#quads.begin(this.#objects);
    layers.worldText?.draw(canvas, options);
    layers.scripts?.draw(canvas, options);
    if (options.screen) layers.ui?.draw(canvas, options);
    this.#quads.end();
  }

  drawOverlay({ screen, target }: DrawOptions): void {
    if (screen && this.#objects.length > 0) this.renderer.drawOver(this.#objects, this.#camera, target);
  }

  dispose(): void {
    this.#supplies.dispose();
    this.#quads.dispose();
  }
}

export const CanvasLayers: Feature<CanvasLayers> = (game) => {
  const layers: CanvasLayers = {};
  game.use(Drawers).push((renderer) => new OverlayDrawer(renderer, layers));
  return layers;
};
