import { worldToScreen } from "../camera/convert.ts";
import type { Canvas } from "../canvas/canvas.ts";
import type { Game } from "../core/game.ts";
import { mainCamera } from "../render/camera.ts";
import { placeBox } from "./boxes.ts";
import { Fight } from "./components.ts";
import { MILLIMETRES } from "./scenery.ts";

const COLORS = { colboxes: "#ffd23f", hurtboxes: "#4cd98a", hitboxes: "#ff3b4e" } as const;

/** Draws every box of the fight over the picture. Call it from a script's `draw`. */
export function drawBoxes(game: Game, canvas: Canvas): void {
  const camera = mainCamera(game);
  if (!camera) return;
  canvas.save();
  canvas.setAnchor("top-left");
  for (const actor of game.use(Fight).fighters.flatMap((fighter) => [fighter, ...fighter.projectiles])) {
    const onScreen = (x: number, y: number) =>
      worldToScreen(camera, { x: x / MILLIMETRES, y: y / MILLIMETRES, z: actor.z / MILLIMETRES });
    for (const [list, color] of Object.entries(COLORS)) {
      for (const box of actor[list as keyof typeof COLORS]) {
        const { minX, maxX, minY, maxY } = placeBox(box, actor);
        const [from, to] = [onScreen(minX, maxY), onScreen(maxX, minY)];
        const area = [from.x, from.y, to.x - from.x, to.y - from.y] as const;
        canvas.rect(...area, `${color}${list === "hitboxes" ? "55" : "1c"}`);
        canvas.rect(...area, { color, stroke: 2 });
      }
    }
  }
  canvas.restore();
}
