import { field, type Value } from "../core/field.ts";
import { EASINGS, type Easing } from "../script/easing.ts";

const COMPARISONS = ["atLeast", "atMost", "equal", "notEqual", "above", "below"] as const;
export type Comparison = (typeof COMPARISONS)[number];

const variable = field.string({
  help: 'A number that starts at 0. All entities and scenes share it, unless its name begins with "self.".',
});

const aimed = {
  target: field.entity({ empty: "This entity", when: { other: [false] } }),
  other: field.boolean({ help: "Acts on the entity that entered or left, in place of Target." }),
};

const written = {
  ...aimed,
  field: field.string({ namesField: true, help: 'Such as "enabled", "light.color" or "transform.position.y".' }),
  to: field.data<unknown>({
    default: null,
    like: "field",
    help: 'In text, "{score}" stands for that variable, and Shift+Enter starts a line.',
  }),
  relative: field.boolean({ help: "Adds to the present number or vector." }),
};

const action = field.choice({
  set: { ...written, variable: field.string({ help: "Gives the number, in place of To." }) },
  tween: {
    ...written,
    seconds: field.number({ default: 0.5, min: 0, step: 0.1, unit: "s" }),
    ease: field.enum(Object.keys(EASINGS) as Easing[], { default: "inOut" }),
  },
  change: { variable, how: field.enum(["add", "set"]), value: field.number({ default: 1, step: 1 }) },
  play: { sound: field.asset("sound"), volume: field.number({ default: 1, min: 0, max: 2, step: 0.05 }) },
  spawn: {
    prefab: field.asset(["prefab", "model"]),
    ...aimed,
    offset: field.vec3({ unit: "m", step: 0.1, help: "From the target's place in the world." }),
  },
  destroy: aimed,
  send: { event: field.string({ help: "Every rule and script that waits for this name hears it." }) },
  load: { scene: field.asset("scene") },
  wait: {
    seconds: field.number({ default: 1, min: 0, step: 0.1, unit: "s", help: "Before the actions that follow." }),
  },
});

const compared = field.number({ default: 1, step: 1 });

const outcome = {
  if: field.list(field.group({ variable, is: field.enum(COMPARISONS), value: compared }), {
    label: "Only if",
    help: "All of these must hold.",
  }),
  do: field.list(action, { help: "In order." }),
};

const touch = { tag: field.string({ help: "Only entities with this tag count. All do, if empty." }), ...outcome };

const rule = field.choice({
  start: outcome,
  timer: {
    seconds: field.number({ default: 1, min: 0, step: 0.1, unit: "s", help: "From the entity's start." }),
    repeat: field.boolean(),
    ...outcome,
  },
  input: {
    action: field.string({ default: "Space", help: 'A name from the input map, or a control such as "KeyW".' }),
    is: field.enum(["pressed", "released", "down"], { help: "Down fires on every tick while it is held." }),
    player: field.number({ default: 1, min: 1, integer: true }),
    ...outcome,
  },
  enter: touch,
  exit: touch,
  event: { name: field.string({ help: "As a rule, a button or a script sends it." }), ...outcome },
  variable: {
    name: variable,
    is: field.enum([...COMPARISONS, "changed"], {
      help: "Fires each time that this becomes true. Changed also fires at the start.",
    }),
    value: { ...compared, when: { is: COMPARISONS } },
    ...outcome,
  },
});

export const rulesFields = {
  on: field.list(rule, { label: "When", help: "Each entry is an event and what it does." }),
};

export type Rule = Value<typeof rule>;
export type Action = Value<typeof action>;
