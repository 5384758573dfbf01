import type { Feature } from "../core/game.ts";
import type { ScriptBase } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";
import type { Canvas } from "./canvas.ts";
import { CanvasLayers } from "./overlay.ts";
import { WorldCanvas } from "./world-canvas.ts";

/** Calls scripts' `draw` once a frame. A build has it when a script has that hook. */
export const Drawing: Feature = (game) => {
  const scripts = game.use(Scripts);
  const world = new WorldCanvas(game, "canvas");
  /** Switching a script off would let drawing change the simulation, so a `draw` that threw is only left out. */
  const failed = new WeakMap<ScriptBase, unknown>();

  const call = (script: ScriptBase, canvas: Canvas): void => {
    try {
      script.draw?.(canvas);
    } catch (error) {
      failed.set(script, script.draw);
      scripts.report(script, error);
    }
  };

  game.use(CanvasLayers).scripts = {
    draw(canvas, { alpha = 1 }): void {
      world.clear();
      for (const script of scripts.running) {
        if (!script.draw || !script.enabled || !script.entity.active || failed.get(script) === script.draw) continue;
        world.record(script.entity, canvas, alpha, () => call(script, canvas));
      }
    },
  };
};
