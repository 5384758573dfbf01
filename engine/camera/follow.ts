import { type Component, defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import { clamp } from "../core/scalar.ts";
import type { Vec3 } from "../core/vector.ts";
import { Camera } from "../render/camera.ts";
import { halfView } from "./convert.ts";

const IF_BOUNDED = { bounded: [true] };

export const CameraFollow = defineComponent(
  "cameraFollow",
  {
    target: field.entity({ help: "If empty, scripts move the camera and only the bounds apply." }),
    offset: field.vec3({ default: [0, 0, 10], unit: "m", help: "From the target to the camera." }),
    lag: field.number({ default: 0.15, min: 0, step: 0.05, unit: "s", help: "How long it takes to catch up." }),
    deadZone: field.vec2({ min: 0, step: 0.1, unit: "m", help: "The size of a box that the target moves freely in." }),
    bounded: field.boolean({ help: "Keeps the picture inside a rectangle of the XY plane." }),
    min: field.vec2({ default: [-20, -10], unit: "m", label: "Bottom left", when: IF_BOUNDED }),
    max: field.vec2({ default: [20, 10], unit: "m", label: "Top right", when: IF_BOUNDED }),
    hasArrived: field.boolean({ hidden: true, help: "Set it to false to cut straight to the target." }),
  },
  {
    help: "Moves a camera after an entity, and keeps it within bounds.",
    requires: [Camera],
    feature(game): void {
      const { rows } = game.store(CameraFollow);
      game.tasks.add({
        name: "Camera follow",
        phase: "Update",
        group: "Camera",
        depends: ["Logic", "Physics", "Animation"],
        run(dt) {
          for (const [entity, values] of rows) if (entity.active && entity.has(Camera)) follow(entity, values, dt);
        },
      });
    },
  },
);

type Following = Component<typeof CameraFollow>;

/** Where the camera is after going `share` of the way to its target, with `slack` of the dead zone counted. */
export function followed(camera: Entity, values: Following, share = 1, slack = 0): Vec3 {
  const { target, offset, deadZone, bounded, min, max } = values;
  const position = camera.transform.worldPosition;
  const goal = target?.alive ? target.transform.worldPosition.add(offset) : position.clone();
  const half = halfView(camera, Math.abs(position.z));
  const within = (axis: "x" | "y", value: number): number => {
    const [low, high] = [min[axis] + half[axis], max[axis] - half[axis]];
    return !bounded ? value : low > high ? (low + high) / 2 : clamp(value, low, high);
  };
  for (const axis of ["x", "y"] as const) {
    const free = (deadZone[axis] / 2) * slack;
    // The goal is bounded too, so that the camera eases into an edge.
    const wanted = within(axis, clamp(position[axis], goal[axis] - free, goal[axis] + free));
    position[axis] = within(axis, position[axis] + (wanted - position[axis]) * share);
  }
  position.z += (goal.z - position.z) * share;
  return position;
}

function follow(camera: Entity, values: Following, dt: number): void {
  if (values.hasArrived) camera.transform.worldPosition = followed(camera, values, dt / (values.lag + dt), 1);
  else camera.transform.teleport(followed(camera, values));
  values.hasArrived = true;
}
