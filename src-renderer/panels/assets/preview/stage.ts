import { PerspectiveCamera, Sphere, Vector3 } from "three";
import * as components from "../../../../engine/components.ts";
import type { AssetEntry, AssetKind } from "../../../../engine/core/assets.ts";
import type { Entity } from "../../../../engine/core/entity.ts";
import { Game } from "../../../../engine/core/game.ts";
import type { EntityRecord } from "../../../../engine/document/entity-record.ts";
import { createGl } from "../../../../engine/render/create-gl.ts";
import { GpuProgram } from "../../../../engine/render/gpu-program.ts";
import { Renderer } from "../../../../engine/render/renderer.ts";
import { addEntities } from "../../../../engine/scene/load.ts";
import type { LinkedProgram } from "../../../../engine/shader/link.ts";
import { readLibraryFile } from "../../../state/api.ts";
import { catalog } from "../../../state/assets.ts";

export const BACKDROP = "#363a45";
const KEPT_PROGRAMS = 16;
const FIELD_OF_VIEW = 30;
const FROM_ABOVE = new Vector3(0.62, 0.48, 1).normalize();
const FROM_FRONT = new Vector3(0, 0, 1);
/** Thinner than this, for its size, is seen face on. */
const FLAT = 0.01;
/** A material's ball is much smaller than the sphere around its box. */
const BALL_MARGIN = 0.6;

const STUDIO: Record<string, EntityRecord> = {
  key: {
    components: {
      transform: { rotation: [-45, -20, 0] },
      light: { type: "directional", intensity: 0.6, shadows: false },
    },
  },
  sky: { components: { environment: { sky: "#dfe7f5", horizon: "#c9ced8", ground: "#70737c", ambient: 0.5 } } },
};

const SUBJECTS: Partial<Record<AssetKind, (asset: string) => EntityRecord>> = {
  model: (asset) => ({ prefab: { asset } }),
  prefab: (asset) => ({ prefab: { asset } }),
  mesh: (asset) => ({ components: { mesh: { mesh: { asset } } } }),
  material: (asset) => ({
    components: { mesh: { mesh: { asset: "builtin/sphere" } }, material: { material: { asset } } },
  }),
};

export function canStage({ kind, data }: AssetEntry): boolean {
  return kind in SUBJECTS && data !== undefined;
}

/** Holds only the studio's light. */
export function studioGame(): Game {
  const game = new Game({ components: Object.values(components), catalog, readFile: readLibraryFile });
  addEntities(game, Object.entries(STUDIO));
  return game;
}

/** One asset at a time in studio light. Its game never ticks. */
export class PreviewStage {
  readonly canvas = document.createElement("canvas");
  readonly game = studioGame();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  /** The middle of what is shown. */
  readonly centre = new Vector3();
  subject: Entity | undefined;
  readonly #renderer = new Renderer(this.game, createGl(this.canvas));
  /** The latest last. three shares a compile between programs with the same code, and compiling is the slow part. */
  readonly #compiled = new Map<LinkedProgram, GpuProgram>();
  #count = 0;
  #isMaterial = false;
  #frame = 0;

  /** Resolves once the asset has loaded. */
  async show(entry: AssetEntry): Promise<void> {
    const { resources, world } = this.game;
    const id = `subject ${++this.#count}`;
    this.clear();
    addEntities(this.game, [[id, SUBJECTS[entry.kind]?.(entry.id) ?? {}]]);
    this.subject = world.byId(id);
    this.#isMaterial = entry.kind === "material";
    world.settle();
    // A material asks for its textures only once its program is there.
    do {
      await resources.idle();
      this.#renderer.prepare();
    } while (resources.loadingCount > 0);
    for (const { value } of resources.all) if (value instanceof GpuProgram) this.#keepCompiled(value.linked);
  }

  #keepCompiled(linked: LinkedProgram): void {
    const { gl, contextRestored } = this.#renderer;
    const program = this.#compiled.get(linked) ?? new GpuProgram(gl, linked, contextRestored);
    program.compile("depth");
    this.#compiled.delete(linked);
    this.#compiled.set(linked, program);
    for (const [old, oldProgram] of [...this.#compiled].slice(0, -KEPT_PROGRAMS)) {
      this.#compiled.delete(old);
      oldProgram.dispose();
    }
  }

  clear(): void {
    if (this.subject?.alive) this.subject.destroy();
    this.subject = undefined;
    this.game.world.settle();
    this.#renderer.prepare();
  }

  /** Points the camera at the subject. Returns false if it draws nothing. */
  frame(): boolean {
    const box = this.#renderer.boundsOf(this.subject ? this.game.world.subtree(this.subject) : []);
    const size = box.getSize(new Vector3());
    const { radius } = box.getBoundingSphere(new Sphere());
    if (!(radius > 0)) return false;
    const reach = this.#isMaterial ? size.x * BALL_MARGIN : radius;
    const distance = reach / Math.sin((FIELD_OF_VIEW / 360) * Math.PI) / Math.min(this.camera.aspect, 1);
    this.camera.position
      .copy(box.getCenter(this.centre))
      .addScaledVector(size.z < radius * FLAT ? FROM_FRONT : FROM_ABOVE, distance);
    this.camera.lookAt(this.centre);
    Object.assign(this.camera, { near: distance / 100, far: distance * 100 });
    return true;
  }

  resize(width: number, height: number): void {
    this.#renderer.gl.setSize(width, height, false);
    this.camera.aspect = width / height;
  }

  draw(): void {
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    this.#renderer.draw(this.camera, { background: BACKDROP });
  }

  /** Draws in the next frame, if it is on show. */
  redraw(): void {
    cancelAnimationFrame(this.#frame);
    if (this.canvas.isConnected) this.#frame = requestAnimationFrame(() => this.draw());
  }
}
