import { field, Script } from "diorama";

/** The level fades to these colours as the runner passes this entity. */
export default class Mood extends Script({
  sky: field.color({ default: "#150b3a" }),
  haze: field.color({ default: "#ff4d8d" }),
  neon: field.color({ default: "#ff9ec7", help: "Of the blocks' edges, the floor and the hills." }),
}) {}
