import { Flashlight, Lightbulb, Sun } from "lucide-react";
import { MathUtils } from "three";
import { Light } from "../../../../engine/render/light.ts";
import { rectangle } from "../pen.ts";
import { defineGizmo } from "./gizmo.ts";

const ICONS = { directional: Sun, point: Lightbulb, spot: Flashlight };

export const lightGizmo = defineGizmo(Light, {
  icon: ({ type }) => ICONS[type],
  color: () => "#ffd866",
  draw(pen, { type, range, angle }) {
    pen.dropScale();
    if (type === "directional") {
      pen.circle([0, 0, 0], 2, 0.4);
      for (const start of rectangle(0.4 * Math.SQRT2, 0.4 * Math.SQRT2, 0)) pen.line([start, start.clone().setZ(-2)]);
      return;
    }
    pen.handle({ label: "Range", at: [0, 0, -range], along: [0, 0, 1], drag: ({ z }) => ({ range: -z }) });
    if (type === "point") {
      pen.sphere([0, 0, 0], range);
      return;
    }
    const half = (angle / 2) * MathUtils.DEG2RAD;
    const [radius, depth] = [Math.sin(half) * range, Math.cos(half) * range];
    pen.circle([0, 0, -depth], 2, radius);
    pen.circle([0, 0, 0], 1, range, 180 - angle / 2, 180 + angle / 2);
    for (const end of rectangle(radius * Math.SQRT2, radius * Math.SQRT2, -depth)) pen.line([[0, 0, 0], end]);
    pen.handle({
      label: "Angle",
      at: [radius, 0, -depth],
      along: [1, 0, 0],
      drag: ({ x }) => ({ angle: 2 * Math.atan2(x, depth) * MathUtils.RAD2DEG }),
    });
  },
});
