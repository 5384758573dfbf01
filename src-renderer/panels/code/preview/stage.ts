import { FloatType, PerspectiveCamera, Sphere, Vector3, WebGLRenderTarget } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import * as components from "../../../../engine/components.ts";
import { type AssetEntry, type AssetRef, Catalog } from "../../../../engine/core/assets.ts";
import { isEqual } from "../../../../engine/core/equal.ts";
import { Game } from "../../../../engine/core/game.ts";
import { Signal, type Stop } from "../../../../engine/core/signal.ts";
import type { Plain } from "../../../../engine/core/values.ts";
import type { EntityRecord } from "../../../../engine/document/entity-record.ts";
import { type DrawOptions, Renderer } from "../../../../engine/render/renderer.ts";
import { applyToWorld } from "../../../../engine/scene/apply.ts";
import type { LinkedProgram } from "../../../../engine/shader/link.ts";
import { PROBE_MODE, PROBE_MODES, REACHED } from "../../../../engine/shader/probe.ts";
import { readLibraryFile } from "../../../state/api.ts";
import { catalog } from "../../../state/assets.ts";
import { workbenchGl } from "../../../state/shader-driver.ts";
import { MATERIAL, PROGRAM, pedestal, previewRecords } from "./scene.ts";
import { SCREEN, SKY } from "./state.ts";

export interface Subject {
  program: LinkedProgram;
  /** As a material file has them, but for the program. */
  material: Plain;
  shape: string;
}

const BACKGROUND = "#23262e";

/** The project's assets, and in front of them the previewed program and material. */
class PreviewCatalog extends Catalog {
  override find(ref: AssetRef | string | null | undefined): AssetEntry | undefined {
    return super.find(ref) ?? catalog.find(ref);
  }
}

/** Draws one program on one shape, when something has changed or while time runs. */
export class ShaderStage {
  /** The picture may differ now. */
  readonly drawn = new Signal();
  readonly canvas = workbenchGl().domElement;
  readonly #assets = new PreviewCatalog();
  readonly #game = new Game({
    components: Object.values(components),
    catalog: this.#assets,
    readFile: readLibraryFile,
  });
  readonly #renderer = new Renderer(this.#game, workbenchGl());
  readonly #camera = new PerspectiveCamera(32);
  readonly #orbit = new OrbitControls(this.#camera, this.canvas);
  readonly #numbers = new WebGLRenderTarget(1, 1, { type: FloatType });
  readonly #sizes = new ResizeObserver(() => this.redraw());
  readonly #records = new Map<string, EntityRecord | undefined>();
  readonly #stops: Stop[];
  #subject: Subject | undefined;
  #isFramed = false;
  #frame = 0;
  #time = 0;
  /** When the last frame was drawn, while time runs. */
  #playedAt: number | undefined;

  constructor(container: HTMLElement) {
    container.prepend(this.canvas);
    this.#sizes.observe(container);
    this.#orbit.enablePan = false;
    this.#orbit.addEventListener("change", this.redraw);
    this.#stops = [
      catalog.changed.on((ids) => this.#assets.changed.emit(ids)),
      this.#game.resources.changed.on(this.redraw),
    ];
  }

  /** Whether the picture is of the program that was last given, and not of one before it. */
  get status(): "loading" | "ready" | "failed" {
    const { resources } = this.#game;
    if (resources.loadingCount > 0) return "loading";
    return resources.all.some(({ ref, status }) => ref.asset === PROGRAM.asset && status === "failed")
      ? "failed"
      : "ready";
  }

  /** A new program or material is drawn once it has loaded. */
  show(subject: Subject): void {
    const before = this.#subject;
    this.#subject = subject;
    if (subject.program !== before?.program) this.#put(PROGRAM, "program", subject.program);
    if (!isEqual(subject.material, before?.material)) this.#putMaterial();
    if (subject.shape !== before?.shape) {
      this.#apply({ ...previewRecords(subject.shape), pedestal: undefined });
      this.#orbit.enabled = subject.shape !== SCREEN;
      this.#isFramed = false;
      this.redraw();
    }
  }

  play(isPlaying: boolean): void {
    this.#playedAt = isPlaying ? performance.now() : undefined;
    this.redraw();
  }

  rewind(): void {
    this.#time = 0;
    this.redraw();
  }

  readonly redraw = (): void => {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  };

  /** The numbers at a point, given in fractions from the top left: the probed value, or else the colour in linear light. */
  read(u: number, v: number, isProbe: boolean): number[] | undefined {
    const { gl } = this.#renderer;
    if (this.status !== "ready" || !gl.extensions.has("EXT_color_buffer_float")) return undefined;
    const { width, height } = this.canvas;
    const wantedFrame = this.#frame !== 0;
    this.#numbers.setSize(width, height);
    const pixelIn = (mode: number): number[] => {
      const pixel = new Float32Array(4);
      if (isProbe) this.#putMaterial(mode);
      this.#renderer.draw(this.#camera, { ...this.#options, target: this.#numbers, linear: true, raw: true });
      const [x, y] = [
        Math.min(Math.floor(u * width), width - 1),
        height - 1 - Math.min(Math.floor(v * height), height - 1),
      ];
      gl.readRenderTargetPixels(this.#numbers, x, y, 1, 1, pixel);
      return [...pixel];
    };
    const value = !isProbe || pixelIn(PROBE_MODES.reach)[0] === REACHED ? pixelIn(PROBE_MODES.numbers) : undefined;
    if (isProbe) this.#putMaterial();
    // Changing the material asked for a frame, which would ask for another reading.
    if (!wantedFrame) this.#cancelFrame();
    return value;
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#sizes.disconnect();
    for (const part of [this.#orbit, this.#numbers, this.#renderer, this.#game]) part.dispose();
    this.#cancelFrame();
    this.canvas.remove();
  }

  get #options(): DrawOptions {
    const shape = this.#subject?.shape;
    const effectsOf = shape === SCREEN ? this.#game.world.byId("camera") : undefined;
    return { time: this.#time, background: shape === SKY ? undefined : BACKGROUND, effectsOf };
  }

  #cancelFrame(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  #put({ asset: id }: AssetRef, kind: "program" | "material", data: unknown): void {
    this.#assets.update([{ id, path: id, kind, data }]);
  }

  #putMaterial(mode: number = PROBE_MODES.color): void {
    const { material = {} } = this.#subject ?? {};
    const uniforms = { ...(material.uniforms as Plain), [PROBE_MODE.name]: mode };
    this.#put(MATERIAL, "material", { ...material, program: PROGRAM, uniforms });
  }

  #apply(records: Record<string, EntityRecord | undefined>): void {
    const change = Object.entries(records).map(([id, after]) => ({ id, before: this.#records.get(id), after }));
    for (const { id, after } of change) this.#records.set(id, after);
    applyToWorld(this.#game, change);
    this.#game.world.settle();
  }

  /** Stands the mesh on its pedestal and aims the camera, once the mesh has loaded. */
  #frameSubject(): void {
    const subject = this.#game.world.byId("subject");
    const box = this.#renderer.boundsOf(subject ? [subject] : []);
    if (box.isEmpty()) return;
    this.#isFramed = true;
    const { center, radius } = box.getBoundingSphere(new Sphere());
    const isSky = this.#subject?.shape === SKY;
    const floor = Math.min(box.min.y, center.y - radius * 0.25);
    if (!isSky) this.#apply({ pedestal: pedestal(center.x, floor, center.z, radius * 1.05) });
    Object.assign(this.#camera, { near: radius / 20, far: Math.max(radius * 100, 200), fov: isSky ? 70 : 32 });
    const back = isSky ? new Vector3(0.1, -0.2, 1) : new Vector3(0.35, 0.36, 1);
    this.#camera.position.copy(center).addScaledVector(back.normalize(), radius * 3.2);
    this.#orbit.target.copy(center).y -= isSky ? 0 : radius * 0.1;
    this.#orbit.update();
  }

  #draw(): void {
    this.#frame = 0;
    const { clientWidth, clientHeight } = this.canvas;
    if (!this.#subject || clientWidth * clientHeight === 0) return;
    const [width, height] = [clientWidth, clientHeight].map((size) => Math.round(size * devicePixelRatio));
    if (width !== this.canvas.width || height !== this.canvas.height) this.#renderer.gl.setSize(width, height, false);
    if (this.#playedAt !== undefined) {
      const now = performance.now();
      this.#time += Math.min(now - this.#playedAt, 250) / 1000;
      this.#playedAt = now;
      this.redraw();
    }
    if (!this.#isFramed) this.#frameSubject();
    this.#camera.aspect = width / height;
    this.#camera.zoom = Math.min(1, this.#camera.aspect);
    this.#camera.updateProjectionMatrix();
    this.#camera.updateMatrixWorld();
    this.#renderer.draw(this.#camera, this.#options);
    this.drawn.emit();
  }
}
