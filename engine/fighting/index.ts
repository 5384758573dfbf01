// What scripts get from "diorama/fighting".

export type { Attack } from "./attack.ts";
export type { Bout, Phase } from "./bout.ts";
export { type Box, colbox, hitbox, hurtbox } from "./boxes.ts";
export { FightCamera } from "./camera.ts";
export type { Combatant, Projectile } from "./combatant.ts";
export { Fight, Fighter, fighterOf, Match, Training } from "./components.ts";
export type { FighterDefinition, Move } from "./definition.ts";
export { drawBoxes } from "./draw-boxes.ts";
export { type FrameData, measureFrameData } from "./frame-data.ts";
export type { HistoryRow } from "./input-buffer.ts";
export { controlsFor } from "./notation.ts";
export type { Practice } from "./practice.ts";
