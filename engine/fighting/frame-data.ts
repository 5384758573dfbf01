// Frame data comes from playing each move, so it cannot disagree with the game. Scripts take no part.

import { runningValues } from "../core/values.ts";
import { beginFrame, endFrame } from "./arena.ts";
import { Combatant } from "./combatant.ts";
import type { FighterDefinition, Move } from "./definition.ts";
import { LARGEST, LONGEST } from "./move-fields.ts";
import { ruleFields } from "./rules.ts";

/** Null where a move does not attack, or cannot be blocked. */
export interface FrameData {
  name: string;
  input: string;
  /** The number of the first frame that can hit. */
  startup: number | null;
  /** From the first such frame to the last. */
  active: number | null;
  recovery: number | null;
  /** Until it can act again, after a miss. */
  total: number;
  damage: number | null;
  /** How many frames sooner than the defender it can act. */
  onHit: number | null;
  onBlock: number | null;
  knocksDown: boolean;
}

export const OPEN_STAGE = { ...runningValues(ruleFields), wall: 0, maxDistance: 0 };

export const isAerial = ({ states }: Move): boolean =>
  states.length > 0 && states.every((state) => state === "airborne");

function launch(definition: FighterDefinition, move: Move, height: number): Combatant {
  const fighter = new Combatant(1, definition, {});
  if (isAerial(move)) Object.assign(fighter, { y: height, isGrounded: false });
  fighter.start(move.name);
  return fighter;
}

function miss(definition: FighterDefinition, move: Move): Pick<FrameData, "startup" | "active" | "recovery" | "total"> {
  const fighter = launch(definition, move, LARGEST);
  let [first, last, total, shots] = [0, 0, 0, 0];
  while (!fighter.isFree && total < LONGEST) {
    total++;
    if (fighter.hitboxes.length > 0 || fighter.projectiles.length > shots) [first, last] = [first || total, total];
    shots = fighter.projectiles.length;
    endFrame([fighter], OPEN_STAGE);
    // Landing frees it for the next frame, and not for this one.
    if (!fighter.isFree) beginFrame([fighter]);
  }
  if (first === 0) return { startup: null, active: null, recovery: null, total };
  return { startup: first, active: last - first + 1, recovery: total - last, total };
}

/** Plays the move against the same fighter at arm's length. Undefined if that does not end in `result`. */
function connect(
  definition: FighterDefinition,
  move: Move,
  result: "hit" | "block",
): { advantage: number; damage: number; knocksDown: boolean } | undefined {
  let isMet = false;
  const attacker = launch(definition, move, definition.height >> 1);
  const defender = new Combatant(2, definition, {
    tell: (_, call) =>
      call({
        onAttacked(_target, attack) {
          const isStoppable = attack.level !== "throw" && attack.level !== "unblockable";
          attack.result = result === "hit" || isStoppable ? result : "ignore";
          isMet ||= attack.result === result;
        },
      }),
  });
  const width = 2 * Math.max(0, ...defender.colboxes.map(({ maxX }) => maxX));
  const reaches = move.boxes.filter(({ type }) => type === "hitbox").map(({ minX }) => minX);
  Object.assign(defender, {
    x: Math.max(width, reaches.length > 0 ? Math.min(...reaches) : 0),
    facing: -1,
    health: LARGEST * 1000,
  });
  const fighters = [attacker, defender];
  let [advantage, knocksDown] = [0, false];
  for (let tick = 0; tick < 2 * LONGEST; tick++) {
    endFrame(fighters, OPEN_STAGE);
    beginFrame(fighters);
    knocksDown ||= defender.move === "down";
    if (isMet) advantage += Number(attacker.isFree) - Number(defender.isFree);
    if (attacker.isFree && defender.isFree && attacker.projectiles.length === 0) break;
  }
  return isMet ? { advantage, damage: LARGEST * 1000 - defender.health, knocksDown } : undefined;
}

export function measureMove(definition: FighterDefinition, move: Move): FrameData {
  const [hit, block] = [connect(definition, move, "hit"), connect(definition, move, "block")];
  return {
    name: move.name,
    input: move.input,
    ...miss(definition, move),
    damage: hit?.damage ?? null,
    onHit: hit?.advantage ?? null,
    onBlock: block?.advantage ?? null,
    knocksDown: hit?.knocksDown ?? false,
  };
}

/** A row for each move that is neither a state nor a projectile. */
export function measureFrameData(definition: FighterDefinition): FrameData[] {
  const moves = [...definition.moves.values()].filter(({ isState, kind }) => !isState && kind !== "projectile");
  return moves.map((move) => measureMove(definition, move));
}
