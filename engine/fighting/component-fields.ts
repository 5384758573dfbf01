import { field, type Values } from "../core/field.ts";
import { count, frames } from "./move-fields.ts";
import { ruleFields } from "./rules.ts";

export const seatFields = {
  fighter: field.asset("fighter", { help: "Its moves and its look." }),
  control: field.enum(["player", "computer", "script"], { help: "A script sets the fighter's controls itself." }),
  player: count({
    default: 1,
    min: 1,
    when: { control: ["player"] },
    help: "Whose entries of the input map it reads.",
  }),
  skill: count({ default: 5, max: 10, when: { control: ["computer"] } }),
  team: count({ help: "Fighters on one team never hit each other. 0 is a team of one." }),
};

export const matchFields = {
  roster: field.list(field.asset("fighter"), { help: "With any here, the match begins with a character select." }),
  roundsToWin: count({ default: 2, min: 1 }),
  roundSeconds: count({ default: 99, unit: "s", help: "0 has no timer." }),
  introFrames: frames({ default: 100, help: "Before each round." }),
  endFrames: frames({ default: 200, help: "After each round." }),
  ...ruleFields,
};

export const trainingFields = {
  dummy: field.enum(["stand", "crouch", "jump", "fight"], { help: "What the computer's fighter does." }),
  guard: field.enum(["never", "always", "afterHit", "random"], { help: "After a hit shows whether a combo is true." }),
  refill: field.boolean({ default: true, help: "Gives back health and meter after each combo." }),
  showBoxes: field.boolean({ default: true, help: "For a script that calls drawBoxes." }),
};

export type SeatValues = Values<typeof seatFields>;
export type MatchValues = Values<typeof matchFields>;
export type TrainingValues = Values<typeof trainingFields>;
