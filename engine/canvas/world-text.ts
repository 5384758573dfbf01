import { Box3, Vector3 } from "three";
import { defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import type { Feature } from "../core/game.ts";
import { anchorShare } from "./anchors.ts";
import type { Canvas } from "./canvas.ts";
import { CanvasLayers, paintingFaults } from "./overlay.ts";
import { letteringFields } from "./text/fields.ts";
import { WorldCanvas } from "./world-canvas.ts";

const drawWorldText: Feature = (game) => {
  const { rows } = game.store(WorldText);
  const report = paintingFaults(game);
  let measurer: Canvas | undefined;
  const boundsOf = (entity: Entity): Box3 | undefined => {
    const values = rows.get(entity);
    if (!values || !measurer) return undefined;
    const { width, height } = measurer.measureText(`${values.text}`, values);
    const corner = new Vector3(-width * anchorShare(values.align, 0), height * (anchorShare(values.align, 1) - 1));
    return new Box3(corner, new Vector3(width, height).add(corner));
  };
  const world = new WorldCanvas(game, "text", boundsOf);
  game.use(CanvasLayers).worldText = {
    prepare(supplies): void {
      for (const { font } of rows.values()) if (font) supplies.fonts.typeface(font, false);
    },
    draw(canvas, { alpha = 1 }): void {
      measurer = canvas;
      world.clear();
      for (const [entity, values] of rows) {
        if (!entity.active) continue;
        world.record(entity, canvas, alpha, () => {
          canvas.setLocal();
          try {
            canvas.text(values.text, 0, 0, values);
          } catch (error) {
            report(entity, error);
          }
        });
      }
    },
  };
};

export const WorldText = defineComponent(
  "worldText",
  {
    ...letteringFields,
    size: field.number({ default: 0.5, min: 0, step: 0.05, unit: "m" }),
    outline: field.number({ min: 0, step: 0.01, unit: "m" }),
    width: field.number({ min: 0, step: 0.1, unit: "m", help: "Where lines break. At 0 they do not." }),
  },
  { help: "Text that stands in the world, among the sprites.", feature: drawWorldText },
);
