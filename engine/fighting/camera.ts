import { halfView } from "../camera/convert.ts";
import { type Component, defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import { clamp } from "../core/scalar.ts";
import { Camera } from "../render/camera.ts";
import type { Combatant } from "./combatant.ts";
import { Fight } from "./components.ts";
import { MILLIMETRES } from "./scenery.ts";

const metres = (value: number, help: string) => field.number({ default: value, min: 0, step: 0.1, unit: "m", help });

export const FightCamera = defineComponent(
  "fightCamera",
  {
    margin: metres(1.3, "Room beside the outermost fighters."),
    minHeight: metres(3.4, "The least that it shows from bottom to top."),
    floor: metres(0.5, "How much it shows below the fighters' feet."),
    lag: field.number({ default: 0.12, min: 0, step: 0.05, unit: "s", help: "How long it takes to catch up." }),
    hasArrived: field.boolean({ hidden: true, help: "Set it to false to cut straight to the fighters." }),
  },
  {
    help: "Keeps every fighter in the picture. The camera must look along −z.",
    requires: [Camera],
    feature(game): void {
      const { rows } = game.store(FightCamera);
      game.tasks.add({
        name: "Fight camera",
        phase: "Update",
        group: "Camera",
        depends: ["Logic", "Physics"],
        run(dt) {
          for (const [entity, values] of rows) if (entity.active && entity.has(Camera)) frame(entity, values, dt);
        },
      });
    },
  },
);

/** Where its head will be at the top of its jump, so that a camera which lags is there in time. */
function topOf({ y, vy, definition: { height, gravity, flies } }: Combatant): number {
  return y + height + (vy > 0 && !flies ? (vy * vy) / (2 * gravity) : 0);
}

function frame(camera: Entity, values: Component<typeof FightCamera>, dt: number): void {
  const { fighters, bout } = camera.game.use(Fight);
  if (fighters.length === 0) return;
  const { margin, minHeight, floor, lag, hasArrived } = values;
  const xs = fighters.map(({ x }) => x / MILLIMETRES);
  const [left, right] = [Math.min(...xs) - margin, Math.max(...xs) + margin];
  const top = Math.max(...fighters.map(topOf)) / MILLIMETRES;
  const unit = halfView(camera, 1);
  const aspect = unit.x / unit.y;
  const halfHeight = Math.max(minHeight / 2, (right - left) / 2 / aspect, (top + floor) / 2);
  const room = Math.max(0, (bout?.settings.wall || Infinity) / MILLIMETRES + margin - halfHeight * aspect);
  const toward = (from: number, to: number): number => from + (to - from) * (hasArrived ? dt / (lag + dt) : 1);
  const { position } = camera.transform;
  const lens = camera.get(Camera);
  const isFlat = lens.projection === "orthographic";
  if (isFlat) lens.height = toward(lens.height, halfHeight * 2);
  position.set(
    toward(position.x, clamp((left + right) / 2, -room, room)),
    toward(position.y, halfHeight - floor),
    isFlat ? position.z : toward(position.z, halfHeight / unit.y),
  );
  if (!hasArrived) camera.transform.teleport(camera.transform.worldPosition);
  values.hasArrived = true;
}
