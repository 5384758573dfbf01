import type { Entity } from "../core/entity.ts";
import type { Stop } from "../core/signal.ts";
import type { Store } from "../core/store.ts";
import type { Drawer } from "../render/drawers.ts";
import type { Pass } from "../render/pass.ts";
import type { Renderer } from "../render/renderer.ts";
import { Cloud } from "./cloud.ts";
import type { Emitter } from "./emitter.ts";
import type { particleFields } from "./fields.ts";
import { Supplies } from "./supplies.ts";

export class ParticleDrawer implements Drawer {
  readonly #supplies: Supplies;
  readonly #clouds = new Map<Emitter, Cloud>();
  readonly #stops: Stop[];

  constructor(
    renderer: Renderer,
    private readonly emitters: ReadonlyMap<Entity, Emitter>,
    store: Store<typeof particleFields>,
  ) {
    this.#supplies = new Supplies(renderer);
    const startOver = (): void => {
      for (const cloud of this.#clouds.values()) {
        cloud.isStale = true;
        cloud.ring.forget();
      }
    };
    this.#stops = [
      store.changed.on((entity) => {
        const cloud = this.#clouds.get(emitters.get(entity) as Emitter);
        if (cloud) cloud.isStale = true;
      }),
      renderer.game.restored.on(startOver),
      renderer.contextRestored.on(startOver),
    ];
  }

  prepare(): void {
    for (const emitter of this.emitters.values()) {
      const cloud = this.#clouds.get(emitter) ?? new Cloud(this.#supplies, emitter);
      this.#clouds.set(emitter, cloud);
      cloud.prepare();
    }
    for (const [emitter, cloud] of this.#clouds) {
      if (this.emitters.get(emitter.entity) !== emitter && this.#clouds.delete(emitter)) cloud.dispose();
    }
  }

  collect(pass: Pass): void {
    if (pass.kind !== "color") return;
    for (const [{ entity }, cloud] of this.#clouds) if (pass.accepts?.(entity.slot) ?? true) cloud.collect(pass);
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    for (const part of [...this.#clouds.values(), this.#supplies]) part.dispose();
  }
}
