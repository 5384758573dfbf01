import { type Camera, WebGLRenderTarget } from "three";
import type { Component } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Store } from "../core/store.ts";
import { gradeProgram, smoothEdgesProgram } from "../shader/builtin-programs.ts";
import { Bloom } from "./bloom.ts";
import type { Drawer, DrawOptions } from "./drawers.ts";
import type { Post } from "./post.ts";
import { createSceneTarget, type Renderer } from "./renderer.ts";
import { Surface } from "./surface.ts";
import { SurfaceSlot } from "./surface-slot.ts";

type PostValues = Component<typeof Post>;

/** The pictures and surfaces of one camera's stack. A target takes no memory until it is drawn into. */
class Stack {
  readonly #scenes = { plain: createSceneTarget(), smooth: createSceneTarget(4) };
  readonly #steps = [0, 1].map(() => new WebGLRenderTarget(1, 1, { depthBuffer: false }));
  readonly #bloom: Bloom;
  readonly #grade: Surface;
  readonly #smoothEdges: Surface;
  readonly #slots: SurfaceSlot[] = [];
  #surfaces: Surface[] = [];

  constructor(private readonly renderer: Renderer) {
    this.#bloom = new Bloom(renderer);
    this.#grade = new Surface(renderer, gradeProgram);
    this.#smoothEdges = new Surface(renderer, smoothEdgesProgram);
  }

  prepare({ effects, antialias, bloom, vignette, contrast, saturation, tint }: PostValues): void {
    this.#grade.refresh({ bloom, vignette, contrast, saturation, tint });
    this.#smoothEdges.refresh();
    for (const slot of this.#slots.splice(effects.length)) slot.dispose();
    const own = effects.flatMap(({ material, enabled, uniforms }, at) => {
      this.#slots[at] ??= new SurfaceSlot(this.renderer);
      const surface = this.#slots[at].follow(material, uniforms);
      return surface && enabled ? [surface] : [];
    });
    this.#surfaces = [this.#grade, ...own, ...(antialias === "fxaa" ? [this.#smoothEdges] : [])];
  }

  draw(camera: Camera, options: DrawOptions, { antialias, bloom, bloomThreshold, bloomSpread }: PostValues): void {
    const { renderer } = this;
    const size = renderer.sizeOf(options.target);
    const scene = this.#scenes[antialias === "msaa" ? "smooth" : "plain"];
    for (const target of [scene, ...this.#steps]) target.setSize(size.x, size.y);
    renderer.drawScene(camera, { ...options, target: scene, linear: false, raw: true });
    renderer.bindScene(camera, scene.texture, scene.depthTexture);
    this.#grade.uniforms.glow.value = bloom > 0 ? this.#bloom.draw(camera, size, bloomThreshold, bloomSpread) : null;
    for (const [at, surface] of this.#surfaces.entries()) {
      const step = this.#steps[at % 2];
      const { target, linear }: DrawOptions = at === this.#surfaces.length - 1 ? options : { target: step };
      // Tone mapping happens once, in the first step.
      renderer.drawScreen(surface, camera, { target, linear, raw: at > 0 || options.raw });
      renderer.bindScene(camera, step.texture, scene.depthTexture);
    }
    renderer.bindScene(camera);
  }

  dispose(): void {
    const surfaces = [this.#grade, this.#smoothEdges, ...this.#slots];
    for (const part of [...Object.values(this.#scenes), ...this.#steps, this.#bloom, ...surfaces]) part.dispose();
  }
}

export class PostDrawer implements Drawer {
  readonly #stacks = new Map<Entity, Stack>();

  constructor(
    private readonly renderer: Renderer,
    private readonly store: Store<typeof Post.fields>,
  ) {}

  prepare(): void {
    for (const [entity, values] of this.store.rows) {
      const stack = this.#stacks.get(entity) ?? new Stack(this.renderer);
      this.#stacks.set(entity, stack);
      stack.prepare(values);
    }
    for (const [entity, stack] of this.#stacks) {
      if (this.store.rows.has(entity)) continue;
      stack.dispose();
      this.#stacks.delete(entity);
    }
  }

  drawView(camera: Camera, options: DrawOptions): boolean {
    const entity = options.effectsOf;
    const values = entity && this.store.rows.get(entity);
    if (values) this.#stacks.get(entity)?.draw(camera, options, values);
    return values !== undefined;
  }

  dispose(): void {
    for (const stack of this.#stacks.values()) stack.dispose();
  }
}
