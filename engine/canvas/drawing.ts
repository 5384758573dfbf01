import type { Feature } from "../core/game.ts";
import { Painters, type Shown } from "../quads/painters.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import type { ScriptBase } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";
import type { Canvas } from "./canvas.ts";
import { CanvasLayers } from "./overlay.ts";
import type { Recording } from "./recording.ts";

/** Calls scripts' `draw` once a frame. A build has it when a script has that hook. */
export const Drawing: Feature = (game) => {
  const scripts = game.use(Scripts);
  /** By slot, the starts and ends of what its scripts recorded in the world. */
  const spans = new Map<number, number[]>();
  /** Switching a script off would let drawing change the simulation, so a `draw` that threw is only left out. */
  const failed = new WeakMap<ScriptBase, unknown>();
  const orders = new Set<Shown>();
  let recording: Recording | undefined;

  const drawScript = (script: ScriptBase, canvas: Canvas, alpha: number): void => {
    const { slot } = script.entity;
    const from = canvas.world.count;
    writeDrawnMatrix(game.world.transforms, slot, alpha, canvas.local.elements, 0);
    canvas.reset();
    try {
      script.draw?.(canvas);
    } catch (error) {
      failed.set(script, script.draw);
      scripts.report(script, error);
    }
    if (canvas.world.count > from) spans.set(slot, [...(spans.get(slot) ?? []), from, canvas.world.count]);
  };

  game.use(CanvasLayers).scripts = {
    draw(canvas, { alpha = 1 }): void {
      for (const shown of orders) for (const slot of spans.keys()) shown.delete(slot);
      spans.clear();
      recording = canvas.world;
      for (const script of scripts.running) {
        if (!script.draw || !script.enabled || !script.entity.active) continue;
        if (failed.get(script) !== script.draw) drawScript(script, canvas, alpha);
      }
      for (const shown of orders) for (const slot of spans.keys()) shown.add(slot);
    },
  };

  game.use(Painters).canvas = (_, shown) => {
    orders.add(shown);
    return {
      paint(_pass, quads, slots, from, to): void {
        quads.useMaterial(undefined);
        for (let at = from; at < to; at++) {
          const ends = spans.get(slots[at]) ?? [];
          quads.slot = slots[at];
          for (let end = 0; end < ends.length; end += 2) recording?.replay(quads, ends[end], ends[end + 1]);
        }
      },
      dispose: () => orders.delete(shown),
    };
  };
};
