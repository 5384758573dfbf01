import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import { sin } from "../core/trig.ts";
import { Camera } from "../render/camera.ts";

interface Shake {
  strength: number;
  seconds: number;
  left: number;
}

const sizeOf = ({ strength, seconds, left }: Shake): number => (strength * left * left) / (seconds * seconds);

const Shakes: Feature<{ running: Map<Entity, Shake> }> = (game) => {
  const running = game.state.track("camera shakes", new Map<Entity, Shake>());
  game.tasks.add({
    name: "Camera shake",
    phase: "Update",
    group: "Camera",
    depends: ["Logic", "Physics"],
    whilePaused: true,
    run(dt) {
      for (const [entity, shake] of running) {
        // Waves, since taking random numbers would change how the game goes on.
        const size = sizeOf(shake);
        entity.find(Camera)?.shift.set(sin(game.tick * 1.9) * size || 0, sin(game.tick * 2.3 + 1) * size || 0);
        if (shake.left === 0) running.delete(entity);
        shake.left = Math.max(0, shake.left - dt);
      }
    },
  });
  return { running };
};

/** Shakes the picture by up to `strength` metres, dying away. The entity stays put. A stronger shake is not cut short. */
export function shakeCamera(camera: Entity, strength = 0.3, seconds = 0.4): void {
  const { running } = camera.game.use(Shakes);
  const current = running.get(camera);
  if (seconds > 0 && !(current && sizeOf(current) > strength))
    running.set(camera, { strength, seconds, left: seconds });
}
