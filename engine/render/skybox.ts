import { defineComponent } from "../core/component.ts";
import { field } from "../core/field.ts";
import type { Plain } from "../core/values.ts";
import { Drawers } from "./drawers.ts";
import { Environment } from "./environment.ts";
import { SkyboxDrawer } from "./skybox-drawer.ts";

export const Skybox = defineComponent(
  "skybox",
  {
    material: field.asset(["material", "program"], { help: "Draws the sky. It is used in place of the image." }),
    image: field.asset("image", { help: "A panorama, or six faces in a strip or a cross." }),
    turn: field.number({ unit: "°", help: "Turns the image about the vertical." }),
    brightness: field.number({ default: 1, min: 0, step: 0.05, help: "Of the image." }),
    lighting: field.enum(["still", "moving", "off"], {
      help: "Whether the sky lights the scene and shows in reflections. Moving also follows time, at a cost each frame.",
    }),
    uniforms: field.data<Plain>({ default: {}, help: "Values that replace the material's." }),
  },
  {
    help: "A sky from an image or a shader, in place of the environment's gradient.",
    requires: [Environment],
    feature(game): void {
      game.use(Drawers).push((renderer) => new SkyboxDrawer(renderer, game.store(Skybox)));
    },
  },
);
