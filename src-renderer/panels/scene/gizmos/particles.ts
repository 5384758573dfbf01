import { Sparkles } from "lucide-react";
import { Particles } from "../../../../engine/particles/particles.ts";
import { toVector } from "../pen.ts";
import { defineGizmo } from "./gizmo.ts";

export const particlesGizmo = defineGizmo(Particles, {
  icon: () => Sparkles,
  color: () => "#ffb86b",
  draw(pen, { shape, radius, box, flat, outward, direction }) {
    if (!outward) pen.line([[0, 0, 0], toVector(direction).normalize()]);
    if (shape === "point") return;
    if (shape === "box") {
      pen.box([0, 0, 0], [box.x, box.y, flat ? 0 : box.z]);
      return;
    }
    if (shape === "sphere" && !flat) pen.sphere([0, 0, 0], radius);
    else pen.circle([0, 0, 0], shape === "disc" ? 1 : 2, radius);
    pen.handle({ label: "Radius", at: [radius, 0, 0], along: [1, 0, 0], drag: ({ x }) => ({ radius: x }) });
  },
});
