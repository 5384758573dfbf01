import { field, type Values } from "../core/field.ts";

export const eventsField = field.list(
  field.group({ at: field.number({ min: 0, step: 0.01, unit: "s" }), name: field.string() }),
  { help: "Each calls onAnimationEvent in the scripts beside and above the animator." },
);

/** How one clip is cut from an animation in a model's file. */
export const clipSettingsFields = {
  take: field.string({ hidden: true, help: "The animation's name in the file." }),
  id: field.string({ hidden: true, help: "Tells apart further clips of one take." }),
  name: field.string({ help: "The animation's own, if empty." }),
  start: field.number({ min: 0, step: 0.01, unit: "s" }),
  end: field.number({ min: 0, step: 0.01, unit: "s", help: "The animation's end, if 0." }),
  loop: field.boolean({ default: true }),
  rootMotion: field.boolean({
    default: true,
    help: "Keeps its travel. Without it, a walk stays on the spot.",
  }),
  events: eventsField,
};

export type ClipSettings = Values<typeof clipSettingsFields>;
