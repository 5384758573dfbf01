import type { Emitter } from "../../../engine/particles/emitter.ts";
import { Emitting } from "../../../engine/particles/particles.ts";
import type { OpenScene } from "../../state/scene.ts";
import type { Sight } from "./sight.ts";

/** Seconds. A frame that comes later than this does not rush to catch up. */
const LONGEST_STEP = 0.1;
/** An emitter that waits for a script shows a burst of this many. */
const SAMPLE_BURST = 24;

/** Runs the emitters at and below the selection. Others rest, so that an idle editor draws no frames. */
export class ParticlePreview {
  #last = 0;
  #records = new WeakMap<Emitter, unknown>();

  /** Returns whether any is running. */
  advance({ scene, sets }: Sight): boolean {
    const now = performance.now() / 1000;
    const dt = Math.min(now - this.#last, LONGEST_STEP);
    this.#last = now;
    let isRunning = false;
    if (!scene.game.findStore("particles")) return false;
    for (const [{ slot }, emitter] of scene.game.use(Emitting).emitters) {
      if (sets.selected[slot] > sets.hidden[slot]) {
        this.#run(scene, emitter, dt);
        isRunning = true;
      } else emitter.clear();
    }
    return isRunning;
  }

  #run(scene: OpenScene, emitter: Emitter, dt: number): void {
    const edited = scene.records.get(emitter.entity.id)?.components?.particles;
    if (this.#records.get(emitter) !== edited) emitter.restyle();
    this.#records.set(emitter, edited);
    const { emitting, rate, bursts } = emitter.values;
    if (emitter.isSpent) emitter.rewind();
    if (emitter.puffs.length === 0 && (!emitting || (rate === 0 && bursts.length === 0))) emitter.release(SAMPLE_BURST);
    emitter.advance(dt, false);
  }
}
