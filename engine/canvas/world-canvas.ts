import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { type Painter, Painters, type Shown } from "../quads/painters.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import type { Canvas } from "./canvas.ts";
import type { Recording } from "./recording.ts";

/** Shows what entities draw on the canvas's world among the sprites, each at its own depth. */
export class WorldCanvas {
  /** By slot, the starts and ends of what it recorded. */
  readonly #spans = new Map<number, number[]>();
  readonly #orders = new Set<Shown>();
  #recording: Recording | undefined;

  constructor(game: Game, layer: "canvas" | "text", boundsOf?: Painter["boundsOf"]) {
    game.use(Painters)[layer] = (_, shown) => {
      this.#orders.add(shown);
      return {
        boundsOf,
        paint: (_pass, quads, slots, from, to): void => {
          quads.useMaterial(undefined);
          for (let at = from; at < to; at++) {
            const ends = this.#spans.get(slots[at]) ?? [];
            quads.slot = slots[at];
            for (let end = 0; end < ends.length; end += 2) this.#recording?.replay(quads, ends[end], ends[end + 1]);
          }
        },
        dispose: () => this.#orders.delete(shown),
      };
    };
  }

  /** Forgets the last frame. */
  clear(): void {
    for (const shown of this.#orders) for (const slot of this.#spans.keys()) shown.delete(slot);
    this.#spans.clear();
  }

  /** Readies the canvas for an entity, and keeps what `draw` puts in the world. */
  record({ game, slot }: Entity, canvas: Canvas, alpha: number, draw: () => void): void {
    const from = canvas.world.count;
    this.#recording = canvas.world;
    writeDrawnMatrix(game.world.transforms, slot, alpha, canvas.local.elements, 0);
    canvas.reset();
    draw();
    if (canvas.world.count === from) return;
    this.#spans.set(slot, [...(this.#spans.get(slot) ?? []), from, canvas.world.count]);
    for (const shown of this.#orders) shown.add(slot);
  }
}
