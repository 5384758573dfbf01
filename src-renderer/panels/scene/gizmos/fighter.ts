import { Swords } from "lucide-react";
import { Fighter, Match } from "../../../../engine/fighting/components.ts";
import { MILLIMETRES } from "../../../../engine/fighting/scenery.ts";
import { defineGizmo } from "./gizmo.ts";

const WALL_HEIGHT = 3;

export const fighterGizmo = defineGizmo(Fighter, { icon: () => Swords, color: () => "#ff7583" });

export const matchGizmo = defineGizmo(Match, {
  color: () => "#f2c261",
  draw(pen, { wall }) {
    if (wall === 0) return;
    const x = wall / MILLIMETRES;
    pen.useWorld();
    pen.line([
      [-x, WALL_HEIGHT, 0],
      [-x, 0, 0],
      [x, 0, 0],
      [x, WALL_HEIGHT, 0],
    ]);
    pen.handle({
      label: "Wall",
      at: [x, WALL_HEIGHT / 2, 0],
      along: [1, 0, 0],
      drag: (to) => ({ wall: Math.max(1, Math.round(to.x * MILLIMETRES)) }),
    });
  },
});
