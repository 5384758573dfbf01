import { defineComponent } from "./component.ts";
import { field } from "./field.ts";

/** How scenes store a transform. A running entity has `entity.transform` in its place. */
export const TransformComponent = defineComponent(
  "transform",
  {
    position: field.vec3({ unit: "m", step: 0.1, help: "Relative to the parent." }),
    rotation: field.vec3({ unit: "°", step: 1, help: "Turns about Z, then X, then Y." }),
    scale: field.vec3({ default: [1, 1, 1], step: 0.1 }),
  },
  { help: "Where the entity is." },
);
