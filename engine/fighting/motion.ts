// Nothing here depends on the order of the fighters or on left and right, so swapping sides mirrors a match exactly.

import { clamp } from "../core/scalar.ts";
import { rest } from "./acting.ts";
import { meeting, placeBox } from "./boxes.ts";
import type { Combatant } from "./combatant.ts";
import type { MatchRules } from "./rules.ts";

/** How fast bodies that overlap part, beyond their own speeds. Landing on someone slides off and does not jump. */
const PARTING = 60;
/** How far past a wall a projectile goes. */
const OFFSTAGE = 2000;

function land(fighter: Combatant): void {
  const { move, current, definition } = fighter;
  fighter.y = fighter.vx = fighter.vy = 0;
  fighter.isGrounded = true;
  if (move === "fall" && fighter.isKnockedDown) fighter.start("down", definition.downFrames);
  else if (current.landing > 0) fighter.start("land", current.landing);
  else if (move !== "win") rest(fighter);
  fighter.tell((hooks) => hooks.onLand?.());
}

function travel(fighter: Combatant): void {
  const { gravity, friction, flies } = fighter.definition;
  fighter.x = (fighter.x + fighter.vx + fighter.slide) | 0;
  fighter.y = (fighter.y + fighter.vy) | 0;
  fighter.slide = (Math.sign(fighter.slide) * Math.max(0, Math.abs(fighter.slide) - friction)) | 0;
  if (flies) return;
  if (fighter.y > 0) {
    fighter.vy -= gravity;
    if (!fighter.isGrounded) return;
    fighter.isGrounded = false;
    if (fighter.isFree && fighter.move !== "jump") rest(fighter);
    fighter.tell((hooks) => hooks.onTakeOff?.());
  } else if (fighter.isGrounded && fighter.move !== "fall") fighter.y = fighter.vy = 0;
  else land(fighter);
}

/** How far `one` must go along x to be clear of `other`. */
function clearance(one: Combatant, other: Combatant): number {
  const side =
    Math.sign(one.x - other.x) || Math.sign(other.facing - one.facing) || Math.sign(other.y - one.y) * one.facing;
  let most = 0;
  for (const box of one.colboxes) {
    for (const otherBox of other.colboxes) {
      if (!meeting([box], one, [otherBox], other)) continue;
      const [own, theirs] = [placeBox(box, one), placeBox(otherBox, other)];
      most = Math.max(most, side > 0 ? theirs.maxX - own.minX : own.maxX - theirs.minX);
    }
  }
  return most * side;
}

/** Each gives way by half, or by all where a wall stops the other. */
function push(fighters: readonly Combatant[], wall: number): void {
  const shifts = fighters.map((one) => {
    let shift = 0;
    for (const other of fighters) {
      const needed = other === one ? 0 : clearance(one, other);
      if (needed === 0) continue;
      const side = Math.sign(needed);
      const speeds = Math.abs(one.vx + one.slide) + Math.abs(other.vx + other.slide);
      const half = Math.min(Math.ceil(Math.abs(needed) / 2), PARTING + speeds);
      const othersRoom = wall + side * other.x;
      shift += side * (half + Math.max(0, half - othersRoom));
    }
    return shift;
  });
  for (const [at, fighter] of fighters.entries()) fighter.x = clamp(fighter.x + shifts[at], -wall, wall) | 0;
}

/** The knockback that a wall stops pushes the attacker away, so a corner is no endless combo. */
function rebound(fighters: readonly Combatant[], wall: number): void {
  const cornered = fighters.filter(({ x, slide, isFrozen }) => !isFrozen && x * Math.sign(slide) >= wall);
  const pushes = cornered.map(({ struckBy, slide }) => ({ struckBy, slide }));
  for (const fighter of cornered) fighter.slide = 0;
  for (const { struckBy, slide } of pushes) if (struckBy?.isGrounded) struckBy.slide = -slide;
}

export function moveAll(fighters: readonly Combatant[], rules: MatchRules): void {
  const wall = rules.wall || Infinity;
  const xs = fighters.map(({ x }) => x);
  const middle = Math.trunc((Math.min(...xs) + Math.max(...xs)) / 2);
  const reach = rules.maxDistance >> 1 || Infinity;
  for (const [at, fighter] of fighters.entries()) {
    if (!fighter.isFrozen) travel(fighter);
    // One who is too far already is not pulled in.
    const near = clamp(fighter.x, Math.min(xs[at], middle - reach), Math.max(xs[at], middle + reach));
    fighter.x = clamp(near, -wall, wall);
    for (const projectile of fighter.projectiles) {
      projectile.x = (projectile.x + projectile.vx) | 0;
      projectile.y = (projectile.y + projectile.vy) | 0;
      projectile.isSpent ||= Math.abs(projectile.x) > wall + OFFSTAGE;
    }
  }
  push(fighters, wall);
  rebound(fighters, wall);
}
