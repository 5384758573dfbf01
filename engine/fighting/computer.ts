// The computer plays through a controller, as a person does. It knows a fighter only from its moves, so it can play any.

import { Random } from "../core/random.ts";
import { cancelsInto, canStart } from "./acting.ts";
import type { Combatant } from "./combatant.ts";
import type { Move } from "./definition.ts";
import { bitsOf, CHARGE_FRAMES, type Command, spell } from "./notation.ts";

/** About half a body, in millimetres: a hitbox need only reach its edge. */
const BODY = 280;
const FAR = 2600;
const PROJECTILE_ALARM = 1500;

/** How far ahead a move's hitboxes get, with its own travel. */
function reachOf({ boxes, velocity, lastActive }: Move): number {
  const travel = velocity.reduce(
    (sum, { from, x }, at) => sum + x * Math.max(0, Math.min(velocity[at + 1]?.from ?? lastActive, lastActive) - from),
    0,
  );
  return boxes.reduce((most, { type, maxX }) => (type === "hitbox" ? Math.max(most, maxX + travel + BODY) : most), 0);
}

const rises = (move: Move): boolean => move.lastActive > 0 && move.velocity.some(({ y }) => y > 0);
const fires = (move: Move): boolean => move.projectiles.length > 0;

export class Computer {
  private readonly random: Random;
  /** What it will hold on the next frames, for a fighter who faces right. */
  private plan: number[] = [];
  /** Whether it will see the next attack coming. */
  private isAlert = false;
  private wasThreatened = false;
  /** It has decided what to do about the current contact or grab. */
  private hasReacted = false;
  /** Frames for which it has held back, so that it need not charge again. */
  private charged = 0;
  private skill = 0;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  /** What the controller holds in this tick. `skill` runs from 0 to 10. */
  play(self: Combatant, skill: number): number {
    const { opponent } = self;
    if (!opponent) return 0;
    this.skill = skill;
    const threat = this.threatTo(self, opponent);
    if (!threat && this.wasThreatened) this.isAlert = this.succeeds();
    this.wasThreatened = threat !== undefined;
    const hasChance = self.contact !== "none" || self.move === "held";
    if (hasChance && !this.hasReacted) this.react(self);
    this.hasReacted = hasChance;
    if (threat && this.isAlert && (self.isFree || self.isBlocking) && self.isGrounded) {
      this.plan = [bitsOf(threat.attack.level === "overhead" ? 4 : 1, 1)];
    }
    if (this.plan.length === 0 && self.isFree) this.decide(self, opponent);
    const held = this.plan.shift() ?? 0;
    const back = bitsOf(4, 1);
    const forward = bitsOf(6, 1);
    this.charged = held & back ? this.charged + 1 : 0;
    return self.facing < 0 && held & (back | forward) ? held ^ (back | forward) : held;
  }

  private chance(percent: number): boolean {
    return this.random.integer(0, 99) < percent;
  }

  private succeeds(): boolean {
    return this.chance(this.skill * 9);
  }

  private threatTo(self: Combatant, opponent: Combatant): Move | undefined {
    const { current, frame, projectiles } = opponent;
    if (frame <= current.lastActive && Math.abs(self.x - opponent.x) <= reachOf(current) + BODY) return current;
    return projectiles.find(({ x }) => Math.abs(x - self.x) < PROJECTILE_ALARM)?.current;
  }

  private hold(direction: number, frames: number): void {
    this.plan = new Array(frames).fill(bitsOf(direction, 1));
  }

  private enter(moves: readonly Move[]): boolean {
    if (moves.length === 0) return false;
    const command = this.random.pick(moves).command as Command;
    const frames = spell(command, 1);
    const isCharged = command.steps[0]?.isCharge && frames[0] === bitsOf(4, 1);
    this.plan = isCharged ? frames.slice(Math.min(this.charged, CHARGE_FRAMES - 1)) : [0, ...frames];
    return true;
  }

  /** Cancels a move that connected, or breaks a throw. */
  private react(self: Combatant): void {
    const { commands } = self.definition;
    if (self.move === "held") {
      if (this.chance(this.skill * 5)) this.enter(commands.filter(({ kind }) => kind === "throw"));
    } else if (this.succeeds()) {
      const isQuick = ({ command }: Move): boolean => !command?.steps.some(({ isCharge }) => isCharge);
      const isWise = (move: Move): boolean => self.contact === "hit" || !rises(move);
      this.enter(
        commands.filter((move) => cancelsInto(self, move) && canStart(self, move) && isQuick(move) && isWise(move)),
      );
    }
  }

  private decide(self: Combatant, opponent: Combatant): void {
    const gap = Math.abs(self.x - opponent.x);
    const stance = self.isGrounded ? ["standing", "crouching"] : ["airborne"];
    const moves = self.definition.commands.filter(
      (move) => move.cost <= self.meter && move.states.some((state) => stance.includes(state)),
    );
    const inReach = moves.filter((move) => reachOf(move) >= gap);
    if (!self.isGrounded) {
      if (self.vy < 0 && self.y < opponent.definition.height) this.enter(inReach);
      return;
    }
    const isDown = opponent.move === "down" || opponent.move === "getUp" || opponent.move === "fall";
    const isJumping = !opponent.isGrounded && !isDown;
    if (this.chance(50 - this.skill * 4))
      this.hold(this.random.pick([5, 5, 4, 1]), this.random.integer(6, 26 - this.skill));
    else if (isJumping && this.succeeds() && this.enter(inReach.filter(rises))) return;
    else if (isDown) this.hold(gap > 4 * BODY ? 6 : 1, 8);
    else if (gap > FAR / 2 && this.chance(gap > FAR ? 35 : 10) && this.enter(moves.filter(fires))) return;
    else if (!this.chance(inReach.length * 15) || !this.enter(inReach.filter((move) => !rises(move))))
      this.approach(moves, gap);
  }

  private approach(moves: readonly Move[], gap: number): void {
    const dashes = moves.filter(({ kind, velocity }) => kind === "movement" && velocity[0]?.x > 0);
    if (gap < FAR && gap > FAR / 2 && this.chance(15)) this.hold(9, 6);
    else if (!(gap > FAR / 2 && this.chance(15) && this.enter(dashes))) this.hold(6, this.random.integer(4, 12));
  }
}
