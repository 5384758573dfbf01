import { field, type Values } from "../core/field.ts";

const namedInputFields = {
  name: field.string({ help: 'What scripts ask for, such as "jump".' }),
  type: field.enum(["action", "state", "axis"], {
    help: "An action fires at every press. A state holds while any of its controls does. An axis runs from −1 to 1.",
  }),
  player: field.number({ default: 1, min: 1, integer: true, help: "Player 2 reads the second gamepad, and so on." }),
  controls: field.list(field.string(), { help: "Keys and buttons. For an axis, those that push it towards 1." }),
  negative: field.list(field.string(), { help: "Those that push it towards −1.", when: { type: ["axis"] } }),
};

export type NamedInput = Values<typeof namedInputFields>;

/** The `input` member of the project settings. */
export const inputMapField = field.list(field.group(namedInputFields), {
  // The editor gives it a section of its own.
  hidden: true,
  help: "Names for what players do, each with the keys and buttons that do it.",
});
