import { field, type Values } from "../core/field.ts";

export const animatorFields = {
  clip: field.asset("clip", { help: "What plays. Changing it cross-fades. While it is empty, the blend plays." }),
  blend: field.list(field.group({ clip: field.asset("clip"), at: field.number({ step: 0.1 }) }), {
    help: "Clips along one parameter, such as idle, walk and run by speed. They keep in step.",
  }),
  parameter: field.number({ step: 0.1, help: "Where along the blend it is." }),
  speed: field.number({ default: 1, step: 0.1, help: "0 pauses, and less plays backwards." }),
  fade: field.number({ default: 0.2, min: 0, step: 0.05, unit: "s", help: "How long a cross-fade takes." }),
  loop: field.enum(["clip", "on", "off"], { help: "By default, each clip's own setting decides." }),
  afterClip: field.enum(["hold", "blend"], {
    help: "Whether a clip that ends keeps its last pose, or returns to the blend.",
  }),
  rootMotion: field.boolean({ help: "The clip's travel moves the character, in place of its top bone." }),
};

export type AnimatorValues = Values<typeof animatorFields>;
