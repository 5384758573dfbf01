import {
  Box3,
  Matrix4,
  Scene,
  type Camera as ThreeCamera,
  Vector2,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Loader } from "../core/resources.ts";
import { builtinEntries } from "./builtins.ts";
import { Camera, CameraRig, mainCamera } from "./camera.ts";
import { type Drawer, Drawers } from "./drawers.ts";
import { environmentOf } from "./environment.ts";
import { createProgramLoader, type GpuProgram } from "./gpu-program.ts";
import { writeDrawnMatrix } from "./interpolate.ts";
import { Lighting } from "./lighting.ts";
import { Pass } from "./pass.ts";
import { Sky } from "./sky.ts";
import { createBlankTextures } from "./texture.ts";

export interface DrawOptions {
  /** How far to draw between the previous tick and the current one. */
  alpha?: number;
  /** What shaders get as `time`. */
  time?: number;
  /** A colour in place of the sky. */
  background?: string;
  /** If given, only the entities whose slots it accepts are drawn. */
  accepts?: (slot: number) => boolean;
}

/** Draws a game's world with a three.js renderer, which it may share with others. It never writes to the game. */
export class Renderer {
  readonly programLoader: Loader<GpuProgram>;
  readonly blanks = createBlankTextures();
  /** The engine's own uniforms, which every material shares. three supplies the camera's. */
  readonly uniforms;
  readonly #drawers: Drawer[] = [];
  readonly #lighting: Lighting;
  readonly #sky = new Sky();
  readonly #rig = new CameraRig();
  readonly #scene = new Scene();

  constructor(
    readonly game: Game,
    readonly gl: WebGLRenderer,
  ) {
    const { catalog } = game.resources;
    catalog.update(builtinEntries().filter((entry) => !catalog.find(entry.id)));
    this.programLoader = createProgramLoader(gl);
    this.#lighting = new Lighting(game, gl);
    this.uniforms = { time: { value: 0 }, resolution: { value: new Vector2() }, ...this.#lighting.uniforms };
    this.#scene.matrixWorldAutoUpdate = false;
  }

  /** Catches up with the world, which starts loading what it needs. Drawing does this by itself. */
  prepare(): void {
    this.game.world.transforms.flush();
    for (const create of this.game.use(Drawers).slice(this.#drawers.length)) this.#drawers.push(create(this));
    for (const drawer of this.#drawers) drawer.prepare();
  }

  /** Draws to the canvas through the game's own camera. Returns false if it has none. */
  drawGame(alpha: number, time: number): boolean {
    const entity = mainCamera(this.game);
    if (!entity) return false;
    this.game.world.transforms.flush();
    const { x: width, y: height } = this.gl.getDrawingBufferSize(this.uniforms.resolution.value);
    const { background, color } = entity.get(Camera);
    const camera = this.#rig.aim(entity, width / height, alpha);
    this.draw(camera, { alpha, time, background: background === "color" ? color : undefined });
    return true;
  }

  /** Draws to the canvas. */
  draw(camera: ThreeCamera, { alpha = 1, time = this.game.time, background, accepts }: DrawOptions = {}): void {
    this.prepare();
    this.uniforms.time.value = time;
    this.gl.getDrawingBufferSize(this.uniforms.resolution.value);
    this.#lighting.update(camera, alpha, (shadowCamera, target) =>
      this.#render(new Pass("depth", shadowCamera, alpha, accepts), target),
    );
    const pass = new Pass("color", camera, alpha, accepts);
    this.#render(pass, null, background ?? "sky");
  }

  /** Draws each entity's slot as a colour, with the low byte in red. Where there is none, alpha is 0. */
  drawIds(camera: ThreeCamera, target: WebGLRenderTarget, accepts?: DrawOptions["accepts"]): void {
    this.prepare();
    this.#render(new Pass("id", camera, 1, accepts), target);
  }

  /** The world-space box around what is drawn for these entities. Empty if nothing is. */
  boundsOf(entities: Iterable<Entity>): Box3 {
    this.prepare();
    const [all, one, matrix] = [new Box3(), new Box3(), new Matrix4()];
    for (const entity of entities) {
      for (const drawer of this.#drawers) {
        const box = drawer.boundsOf?.(entity);
        if (!box) continue;
        writeDrawnMatrix(this.game.world.transforms, entity.slot, 1, matrix.elements, 0);
        all.union(one.copy(box).applyMatrix4(matrix));
      }
    }
    return all;
  }

  dispose(): void {
    for (const part of [...this.#drawers, this.#lighting, this.#sky, ...Object.values(this.blanks)]) part.dispose();
  }

  #render(pass: Pass, target: WebGLRenderTarget | null, background?: string): void {
    const { gl } = this;
    for (const drawer of this.#drawers) drawer.collect(pass);
    pass.finish();
    if (background === "sky") pass.objects.push(this.#sky.aim(pass.camera, environmentOf(this.game)));
    const { sortObjects, autoClear } = gl;
    Object.assign(gl, { sortObjects: false, autoClear: true });
    gl.setRenderTarget(target);
    gl.setClearColor(background?.startsWith("#") ? background : 0, target ? 0 : 1);
    this.#scene.children = pass.objects;
    gl.render(this.#scene, pass.camera);
    gl.setRenderTarget(null);
    Object.assign(gl, { sortObjects, autoClear });
  }
}
