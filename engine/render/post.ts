import { defineComponent } from "../core/component.ts";
import { field } from "../core/field.ts";
import type { Plain } from "../core/values.ts";
import { Camera } from "./camera.ts";
import { Drawers } from "./drawers.ts";
import { PostDrawer } from "./post-drawer.ts";

export const Post = defineComponent(
  "post",
  {
    bloom: field.number({ min: 0, max: 4, step: 0.05, help: "How much bright things glow." }),
    bloomThreshold: field.number({ default: 1, min: 0, max: 4, step: 0.05, help: "What glows. White is 1." }),
    bloomSpread: field.number({ default: 0.65, min: 0, max: 1, step: 0.01, help: "How far the glow reaches." }),
    vignette: field.number({ min: 0, max: 1, step: 0.01, help: "Darkens the corners." }),
    tint: field.color({ help: "Multiplies the picture." }),
    contrast: field.number({ default: 1, min: 0.25, max: 2, step: 0.01 }),
    saturation: field.number({ default: 1, min: 0, max: 2, step: 0.01 }),
    antialias: field.enum(["msaa", "fxaa", "none"], {
      label: "Anti-aliasing",
      help: "MSAA smooths the edges of meshes. FXAA is cheaper, and smooths all edges in the finished picture.",
    }),
    effects: field.list(
      field.group({
        material: field.asset(["material", "program"], { help: "It reads the picture through <diorama/scene>." }),
        enabled: field.boolean({ default: true }),
        uniforms: field.data<Plain>({ default: {} }),
      }),
      { help: "Your own effects, applied in order after those above." },
    ),
  },
  {
    help: "Effects on a camera's finished picture.",
    requires: [Camera],
    feature(game): void {
      game.use(Drawers).push((renderer) => new PostDrawer(renderer, game.store(Post)));
    },
  },
);
