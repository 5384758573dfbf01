import { type Component, defineComponent } from "../core/component.ts";
import { field } from "../core/field.ts";
import type { Game } from "../core/game.ts";
import { runningValues } from "../core/values.ts";

export const Environment = defineComponent(
  "environment",
  {
    sky: field.color({ default: "#5b8fd6", help: "The colour straight up." }),
    horizon: field.color({ default: "#d3e2f0" }),
    ground: field.color({ default: "#6b7280", help: "The colour straight down." }),
    ambient: field.number({ default: 0.55, min: 0, max: 2, step: 0.05, help: "How much the sky lights the scene." }),
    fog: field.number({ min: 0, max: 1, step: 0.002, help: "How much of the view each metre hides." }),
    fogColor: field.color({ default: "#d3e2f0" }),
    fogStart: field.number({ min: 0, unit: "m" }),
    toneMapping: field.enum(["none", "neutral", "filmic"], { help: "How light brighter than white is shown." }),
    exposure: field.number({ default: 1, min: 0, max: 8, step: 0.05 }),
  },
  { help: "The sky and the light that comes from it. A scene without one gets the defaults." },
);

let defaults: Component<typeof Environment> | undefined;

export function environmentOf(game: Game): Component<typeof Environment> {
  for (const [entity, values] of game.store(Environment).rows) if (entity.active) return values;
  defaults ??= runningValues(Environment.fields);
  return defaults;
}
