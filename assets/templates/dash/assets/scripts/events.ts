import { defineEvent } from "diorama";

// Buttons name these in their Event field.
export const Play = defineEvent("play");
export const Pause = defineEvent("pause");
export const Resume = defineEvent("resume");
export const Quit = defineEvent("quit");
export const VolumeChanged = defineEvent<number>("volume");

export const Crashed = defineEvent("crashed");

export interface Burst {
  x: number;
  y: number;
  color: string;
  /** How far the sparks fly, in metres. */
  reach: number;
}

export const Sparked = defineEvent<Burst>("sparked");
