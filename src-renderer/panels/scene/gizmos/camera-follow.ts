import { CameraFollow } from "../../../../engine/camera/follow.ts";
import { rectangle } from "../pen.ts";
import { defineGizmo } from "./gizmo.ts";

export const cameraFollowGizmo = defineGizmo(CameraFollow, {
  draw(pen, { bounded, min, max, deadZone }) {
    pen.dropScale();
    pen.loop(rectangle(deadZone.x, deadZone.y, -1));
    if (!bounded) return;
    pen.useWorld();
    pen.loop([
      [min.x, min.y, 0],
      [max.x, min.y, 0],
      [max.x, max.y, 0],
      [min.x, max.y, 0],
    ]);
    pen.handle({ label: "Bottom left bound", at: [min.x, min.y, 0], drag: ({ x, y }) => ({ min: [x, y] }) });
    pen.handle({ label: "Top right bound", at: [max.x, max.y, 0], drag: ({ x, y }) => ({ max: [x, y] }) });
  },
});
