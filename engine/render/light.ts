import { defineComponent } from "../core/component.ts";
import { field } from "../core/field.ts";

export const Light = defineComponent(
  "light",
  {
    type: field.enum(["directional", "point", "spot"]),
    color: field.color({ help: "The diffuse colour." }),
    specular: field.color({
      default: "#ffffff00",
      alpha: true,
      help: "Of highlights. While clear, they take the diffuse.",
    }),
    ambient: field.color({ default: "#000000", help: "Reaches every surface.", when: { type: ["directional"] } }),
    intensity: field.number({ default: 1, min: 0, step: 0.05 }),
    range: field.number({
      default: 10,
      min: 0.01,
      unit: "m",
      help: "The distance at which the light ends.",
      when: { type: ["point", "spot"] },
    }),
    angle: field.number({
      default: 60,
      min: 1,
      max: 179,
      unit: "°",
      help: "The cone's full width.",
      when: { type: ["spot"] },
    }),
    shadows: field.boolean({ default: true }),
    shadowDistance: field.number({
      default: 40,
      min: 1,
      unit: "m",
      help: "How far from the camera shadows reach. Nearer is sharper.",
      when: { type: ["directional"], shadows: [true] },
    }),
  },
  { help: "Lights the scene, along its −Z axis." },
);
