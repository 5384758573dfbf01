import { field, type Values } from "../core/field.ts";
import { count, frames, length } from "./move-fields.ts";

const percent = (value: number, help: string) => count({ default: value, max: 1000, unit: "%", step: 5, help });

/** What a match decides for all its fighters. */
export const ruleFields = {
  wall: length({ default: 6000, min: 0, help: "From the middle of the stage to each wall. 0 has none." }),
  maxDistance: length({ default: 7000, min: 0, help: "How far apart fighters can get. 0 is any." }),
  comboScaling: percent(10, "How much less each further hit of a combo does."),
  minDamage: percent(30, "The least that scaling leaves."),
  counterDamage: percent(120, "For hitting an attack before it is over."),
  counterStun: frames({ default: 4, help: "A counter hit's extra hitstun." }),
  juggles: count({ default: 3, help: "How often a falling fighter can be hit again." }),
  airBlock: field.boolean(),
};

export type MatchRules = Values<typeof ruleFields>;
