// Plays one move in the real simulation, against a dummy, and keeps each tick for the editor to show.

import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Actor } from "../../../engine/fighting/actor.ts";
import { beginFrame, endFrame } from "../../../engine/fighting/arena.ts";
import { Combatant } from "../../../engine/fighting/combatant.ts";
import type { FighterDefinition, Move } from "../../../engine/fighting/definition.ts";
import { isAerial, OPEN_STAGE } from "../../../engine/fighting/frame-data.ts";
import { LONGEST } from "../../../engine/fighting/move-fields.ts";
import { DOWN } from "../../../engine/fighting/notation.ts";
import { lengthOf } from "./tracks.ts";

export const DUMMY_MODES = ["none", "stands", "crouches", "blocks"] as const;

export interface Dummy {
  mode: (typeof DUMMY_MODES)[number];
  /** From the fighter's feet to the dummy's, in millimetres. */
  distance: number;
}

export interface Figure extends Pick<Actor, "x" | "y" | "facing" | "frame"> {
  move: Move;
}

export interface Moment {
  fighter: Figure;
  dummy?: Figure;
  projectiles: Figure[];
  isFrozen: boolean;
  sounds: { sound: AssetRef; volume: number }[];
}

export interface Rehearsal {
  moments: Moment[];
  /** The first time that the attack met the dummy, and the move's frame then, if it was not over. */
  contact?: { result: "hit" | "block"; frame?: number };
}

/** Ticks at rest before it plays again. */
const PAUSE = 12;

const figureOf = ({ x, y, facing, frame, current }: Actor): Figure => ({ x, y, facing, frame, move: current });

/** States and projectiles do not start by themselves, so they are only posed. */
function pose(move: Move): Moment[] {
  return Array.from({ length: lengthOf(move) }, (_, at) => ({
    fighter: { x: 0, y: 0, facing: 1, frame: at + 1, move },
    projectiles: [],
    isFrozen: false,
    sounds: move.sounds.flatMap(({ frame, sound, volume }) => (sound && frame === at + 1 ? { sound, volume } : [])),
  }));
}

export const canRehearse = ({ isState, kind }: Move): boolean => !isState && kind !== "projectile";

export function rehearse(definition: FighterDefinition, move: Move, { mode, distance }: Dummy): Rehearsal {
  if (!canRehearse(move)) return { moments: pose(move) };
  const rehearsal: Rehearsal = { moments: [] };
  const sounds: Moment["sounds"] = [];
  const playSound = (sound: AssetRef, volume: number): unknown => sounds.push({ sound, volume });
  const fighter = new Combatant(1, definition, { playSound });
  const meet = (result: "hit" | "block"): void => {
    rehearsal.contact ??= { result, frame: fighter.current === move ? fighter.frame : undefined };
  };
  const dummy = new Combatant(2, definition, {
    playSound,
    tell: (_, call) =>
      call({
        onAttacked(_target, attack) {
          if (mode === "blocks" && attack.level !== "throw" && attack.level !== "unblockable") attack.result = "block";
        },
        onGetHit: () => meet("hit"),
        onBlocking: () => meet("block"),
      }),
  });
  dummy.reset(distance, -1);
  if (mode === "crouches") {
    dummy.controls = DOWN;
    dummy.start("crouch");
  }
  if (isAerial(move)) {
    Object.assign(fighter, { y: definition.height >> 1, vy: definition.jumpSpeed >> 2, isGrounded: false });
  }
  fighter.start(move.name);
  const fighters = mode === "none" ? [fighter] : [fighter, dummy];
  for (let rest = 0; rest < PAUSE && rehearsal.moments.length < 2 * LONGEST; beginFrame(fighters)) {
    endFrame(fighters, OPEN_STAGE);
    rehearsal.moments.push({
      fighter: figureOf(fighter),
      dummy: mode === "none" ? undefined : figureOf(dummy),
      projectiles: fighter.projectiles.map(figureOf),
      isFrozen: fighter.isFrozen,
      sounds: sounds.splice(0),
    });
    const isComing = mode !== "none" && fighter.projectiles.some(({ x, vx }) => (dummy.x - x) * vx > 0);
    if (!isComing && fighters.every(({ isFree, health }) => isFree || health === 0)) rest++;
  }
  return rehearsal;
}

/** A frame that the move never reached, as after a landing, is posed where it left off. */
export function momentAt({ moments }: Rehearsal, move: Move, frame: number): Moment {
  const reached = moments.filter(({ fighter }) => fighter.move === move);
  const moment = reached.find(({ fighter }) => fighter.frame === frame) ?? reached.at(-1) ?? moments[0];
  return { ...moment, fighter: { ...moment.fighter, move, frame } };
}
