// The first half of a tick: each fighter goes on to its next frame, and does what its controller asks.

import type { Combatant } from "./combatant.ts";
import type { Move } from "./definition.ts";
import { TOGETHER } from "./input-buffer.ts";
import { covers } from "./move-fields.ts";
import { forwardOf } from "./notation.ts";

const TECH_STUN = 16;
const TECH_PUSH = 80;

/** Goes to the state that a free fighter rests in. */
export function rest(fighter: Combatant): void {
  fighter.start(!fighter.isGrounded ? "jump" : fighter.direction < 4 && !fighter.definition.flies ? "crouch" : "idle");
}

function takeOff(fighter: Combatant, forward: number): void {
  fighter.start("jump");
  fighter.vx = (forward * fighter.facing * fighter.definition.jumpForward) | 0;
  fighter.vy = fighter.definition.jumpSpeed;
}

/** A state that lasts for `stun` frames has run out. */
function endState(fighter: Combatant): void {
  const { move, definition } = fighter;
  if (move === "takeOff") takeOff(fighter, forwardOf(fighter.direction));
  else if (move !== "down") rest(fighter);
  else fighter.start("getUp", definition.getUpFrames - 1);
}

function nextFrame(fighter: Combatant): void {
  const { current, definition, move } = fighter;
  const waits = fighter.isFree || move === "intro" || move === "win" || (move === "down" && fighter.health === 0);
  const isFalling = move === "fall" && !definition.flies;
  // A move that an edit took away ends at once.
  if (current.name !== move) rest(fighter);
  else if (current.isState && !waits && !isFalling && fighter.stun-- <= 0) endState(fighter);
  else if (current.isState || fighter.frame < current.frames) {
    fighter.frame++;
    fighter.playFrame();
  } else if (definition.moves.has(current.next)) fighter.start(current.next);
  else rest(fighter);
}

export function canStart(fighter: Combatant, move: Move): boolean {
  const crouches = fighter.direction < 4 && !fighter.definition.flies;
  // A motion often ends low, and must not be refused for that.
  const isMotion = (move.command?.steps.length ?? 0) > 1;
  const isAllowed = !fighter.isGrounded
    ? move.states.includes("airborne")
    : move.states.includes(crouches ? "crouching" : "standing") || (isMotion && move.states.includes("standing"));
  const isInFlight = move.projectiles.some((shot) => fighter.projectiles.some((flying) => flying.move === shot.move));
  return isAllowed && fighter.meter >= move.cost && !isInFlight;
}

/** Whether the current move has a window into `move` that is open now. */
export function cancelsInto(fighter: Combatant, move: Move, frame: number = fighter.frame): boolean {
  const { contact } = fighter;
  return fighter.current.cancels.some(
    (window) =>
      covers(window, frame) &&
      (window.on === "always" || contact === "hit" || (window.on === "contact" && contact === "block")) &&
      (window.into.includes(move.name) || window.into.includes(move.kind)),
  );
}

/** Two buttons are seldom pressed in the same frame, so the first one's move gives way to that of both. */
function completesPress({ current, frame, contact }: Combatant, { command }: Move): boolean {
  const first = current.command?.buttons ?? 0;
  const both = command?.buttons ?? 0;
  const isUndone = contact === "none" && current.cost === 0 && frame <= TOGETHER;
  const isChord = !command?.isAny && (both & (both - 1)) !== 0;
  return (
    isUndone &&
    isChord &&
    (current.command?.isAny ? (both & first) !== 0 : first !== 0 && both !== first && (both & first) === first)
  );
}

function wantedMove(fighter: Combatant, isOpen: (move: Move) => boolean): Move | undefined {
  if (!fighter.inputs.hasNews) return undefined;
  let [best, latest]: [Move | undefined, number] = [undefined, 0];
  for (const move of fighter.definition.commands) {
    if (best && move.priority < best.priority) break;
    const ended = move.command ? fighter.inputs.match(move.command, fighter.facing) : 0;
    if (ended > latest && isOpen(move)) [best, latest] = [move, ended];
  }
  return best;
}

function walk(fighter: Combatant): void {
  const { definition, direction } = fighter;
  const { flies, walkSpeed, backSpeed, jumpSpeed, takeOffFrames } = definition;
  const forward = forwardOf(direction);
  if (direction > 6 && jumpSpeed > 0 && !flies) {
    if (takeOffFrames > 0) fighter.start("takeOff", takeOffFrames - 1);
    else takeOff(fighter, forward);
    return;
  }
  const state = direction < 4 && !flies ? "crouch" : forward > 0 ? "walk" : forward < 0 ? "walkBack" : "idle";
  if (state !== fighter.move) fighter.start(state);
  fighter.vx = ((state === "walk" ? walkSpeed : state === "walkBack" ? -backSpeed : 0) * fighter.facing) | 0;
  if (flies) fighter.vy = direction > 6 ? walkSpeed : direction < 4 ? 0 - walkSpeed : 0;
}

export function act(fighter: Combatant): void {
  fighter.isFrozen = fighter.hitstop > 0;
  fighter.inputs.record(fighter.controls, fighter.isFrozen);
  if (fighter.isFrozen) {
    fighter.hitstop--;
    fighter.couldAct = false;
    return;
  }
  nextFrame(fighter);
  fighter.couldAct = fighter.isFree;
  const { opponent } = fighter;
  const isLeaving = fighter.vy > 0 && !fighter.definition.flies;
  const canWalk = fighter.isFree && fighter.isGrounded && !isLeaving;
  if (canWalk && opponent && opponent.x !== fighter.x) fighter.facing = Math.sign(opponent.x - fighter.x);
  const move = wantedMove(
    fighter,
    (move) =>
      (fighter.isFree || cancelsInto(fighter, move) || completesPress(fighter, move)) && canStart(fighter, move),
  );
  if (move) {
    fighter.inputs.consume();
    fighter.meter -= move.cost;
    fighter.start(move.name);
  } else if (canWalk) walk(fighter);
}

/** Both recoil, and neither is hurt. */
export function breakThrow(one: Combatant, other: Combatant): void {
  for (const fighter of [one, other]) {
    fighter.inputs.consume();
    fighter.start("block", TECH_STUN);
    fighter.slide = TECH_PUSH * (Math.sign(fighter.x - (fighter === one ? other : one).x) || -fighter.facing);
    fighter.struckBy = null;
  }
  one.tell((hooks) => hooks.onThrowTech?.(other));
  other.tell((hooks) => hooks.onThrowTech?.(one));
}

/** Runs after all have acted, since it changes the thrower too. */
export function struggle(fighter: Combatant): void {
  const holder = fighter.struckBy;
  if (fighter.move !== "held" || !holder || fighter.isFrozen) return;
  if (holder.isHurt) rest(fighter);
  else if (fighter.techFrames > 0) {
    fighter.techFrames--;
    if (wantedMove(fighter, ({ kind }) => kind === "throw")) breakThrow(fighter, holder);
  }
}

export function flyProjectiles(fighter: Combatant): void {
  if (fighter.projectiles.length === 0) return;
  fighter.projectiles = fighter.projectiles.filter(
    ({ isSpent, frame, current, move }) => !isSpent && frame < current.frames && current.name === move,
  );
  for (const projectile of fighter.projectiles) {
    projectile.frame++;
    projectile.playFrame();
    projectile.placeBoxes();
  }
}
