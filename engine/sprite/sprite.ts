import { defineComponent } from "../core/component.ts";
import { field } from "../core/field.ts";
import { Painters } from "../quads/painters.ts";
import { Material } from "../render/mesh.ts";
import { SpriteClips } from "./clips.ts";
import { SpritePainter } from "./sprite-painter.ts";

export const Sprite = defineComponent(
  "sprite",
  {
    image: field.asset(["image", "sheet"], { help: "A white square, if empty." }),
    frame: field.number({ min: 0, integer: true, help: "Which frame of a sheet shows while no clip is set." }),
    clip: field.string({ help: "The name of the sheet's clip to play." }),
    speed: field.number({ default: 1, min: 0, step: 0.1, help: "How fast the clip plays." }),
    tint: field.color({ default: "#ffffffff", alpha: true }),
    blend: field.enum(["normal", "additive"], { help: "Additive adds light, as for fire and sparks." }),
    flipX: field.boolean({ label: "Flip X" }),
    flipY: field.boolean({ label: "Flip Y" }),
    pivot: field.vec2({
      default: [0.5, 0.5],
      step: 0.05,
      help: "The point that sits at the entity's position, from (0, 0) at the bottom left to (1, 1) at the top right.",
    }),
    size: field.vec2({ min: 0, unit: "m", help: "Where it is 0, the image's pixels per unit decide." }),
    tiled: field.boolean({ help: "Repeats the image to fill the size, instead of stretching it." }),
    scroll: field.vec2({ unit: "m", when: { tiled: [true] }, help: "Slides the repeated image." }),
    parallax: field.vec2({
      default: [1, 1],
      step: 0.05,
      help: "How fast it passes as the camera moves: 1 with the world, less when far off, 0 not at all.",
    }),
  },
  {
    help: "Draws an image, or a frame of a sprite sheet. Add a Material for a custom shader.",
    feature(game): void {
      const sprites = game.store(Sprite);
      game.use(SpriteClips).follow(sprites);
      game.use(Painters).sprite = (renderer, shown) =>
        new SpritePainter(renderer, shown, sprites, game.store(Material));
    },
  },
);
