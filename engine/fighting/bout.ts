// The flow of a match, from the character select to the rematch.

import type { AssetRef } from "../core/assets.ts";
import { TICKS_PER_SECOND } from "../core/scheduler.ts";
import type { Combatant } from "./combatant.ts";
import type { MatchValues } from "./component-fields.ts";
import { DIRECTIONS, LEFT, RIGHT } from "./notation.ts";

export type Phase = "select" | "intro" | "fight" | "roundOver" | "matchOver";

/** What a bout asks of the game around it. */
export interface Venue {
  readonly fighters: readonly Combatant[];
  readonly isTraining: boolean;
  isHuman(fighter: Combatant): boolean;
  /** Where the fighter's file is in the roster, or −1. */
  placeIn(roster: readonly (AssetRef | null)[], fighter: Combatant): number;
  choose(fighter: Combatant, file: AssetRef | null): void;
  /** Puts everyone on their marks. */
  lineUp(): void;
  announce(phase: Phase): void;
}

/** How long after a round its winner celebrates. */
const CHEER_FRAME = 70;

export class Bout {
  phase: Phase = "intro";
  /** Ticks since the phase began. */
  frame = 0;
  round = 1;
  framesLeft = 0;
  /** How the latest round ended. */
  outcome: "knockOut" | "doubleKnockOut" | "timeOut" | null = null;
  /** Of the latest round, or of the match once it is over. Null for a draw. */
  winner: Combatant | null = null;
  /** In the character select, those who have been chosen. */
  ready: Combatant[] = [];
  /** What each controller held in the last tick of the select. */
  private held: number[] = [];

  constructor(
    public settings: MatchValues,
    private readonly venue: Venue,
  ) {}

  /** As the timer shows it. */
  get seconds(): number {
    return Math.ceil(this.framesLeft / TICKS_PER_SECOND);
  }

  /** Whether attacks connect and controllers count. */
  get isLive(): boolean {
    return this.phase === "fight";
  }

  /** Goes to the character select, or with no roster straight to the match. */
  select(): void {
    if (this.settings.roster.length === 0) {
      this.rematch();
      return;
    }
    this.ready = [];
    this.held = [];
    this.venue.lineUp();
    this.enter("select");
  }

  /** Starts the match afresh, with the same fighters. */
  rematch(): void {
    for (const fighter of this.venue.fighters) fighter.wins = fighter.meter = 0;
    this.startRound(1);
  }

  /** @internal Before the fighters act, with their controls read. */
  before(): void {
    this.frame++;
    const { fighters } = this.venue;
    if (this.phase === "select") this.pick();
    else if (this.phase === "intro" && this.frame > this.settings.introFrames) this.fight();
    else if (this.phase === "roundOver" && this.frame > this.settings.endFrames) this.goOn();
    if (this.isLive) return;
    const cheers = this.phase === "matchOver" || (this.phase === "roundOver" && this.frame >= CHEER_FRAME);
    for (const fighter of fighters) {
      fighter.controls = 0;
      const hasWon = cheers && this.winner && !this.winner.isAgainst(fighter);
      if (hasWon && fighter.isFree && fighter.isGrounded) fighter.start("win");
    }
  }

  /** @internal After contacts are resolved. */
  after(): void {
    if (!this.isLive || this.venue.isTraining) return;
    const { fighters } = this.venue;
    const standing = fighters.filter(({ health }) => health > 0);
    const isDecided = standing.length < fighters.length && standing.every((one) => !one.isAgainst(standing[0]));
    const isFrozen = fighters.some((fighter) => fighter.isFrozen);
    if (isDecided)
      this.endRound(standing.length > 0 ? "knockOut" : "doubleKnockOut", standing.length > 0 ? standing : fighters);
    else if (this.settings.roundSeconds > 0 && !isFrozen && --this.framesLeft <= 0) {
      // By share of health, since fighters may start with different amounts.
      const leads = (one: Combatant): boolean =>
        fighters.every((other) => one.health * other.definition.health >= other.health * one.definition.health);
      this.endRound("timeOut", fighters.filter(leads));
    }
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.frame = 0;
    this.venue.announce(phase);
  }

  private startRound(round: number): void {
    this.round = round;
    this.framesLeft = Math.round(this.settings.roundSeconds * TICKS_PER_SECOND);
    this.outcome = this.winner = null;
    this.venue.lineUp();
    if (this.venue.isTraining || this.settings.introFrames === 0) {
      this.enter("fight");
      return;
    }
    if (round === 1) for (const fighter of this.venue.fighters) fighter.start("intro");
    this.enter("intro");
  }

  private fight(): void {
    for (const fighter of this.venue.fighters) if (fighter.move === "intro") fighter.start("idle");
    this.enter("fight");
  }

  /** A draw counts as a win for each. */
  private endRound(outcome: Bout["outcome"], best: readonly Combatant[]): void {
    for (const fighter of this.venue.fighters) if (best.some((one) => !one.isAgainst(fighter))) fighter.wins++;
    this.outcome = outcome;
    this.winner = soleSide(best);
    this.enter("roundOver");
  }

  private goOn(): void {
    const champions = this.venue.fighters.filter(({ wins }) => wins >= this.settings.roundsToWin);
    if (champions.length === 0) {
      this.startRound(this.round + 1);
      return;
    }
    this.winner = soleSide(champions);
    this.enter("matchOver");
  }

  /** Left and right go through the roster, and a button chooses. The first player then chooses for the computer. */
  private pick(): void {
    const { venue, ready, held } = this;
    const { roster } = this.settings;
    const humans = venue.fighters.filter((fighter) => venue.isHuman(fighter));
    const others = venue.fighters.filter((fighter) => !humans.includes(fighter));
    for (const [at, human] of humans.entries()) {
      // What is held as the select opens belongs to the menu before it.
      const pressed = human.controls & ~(held[at] ?? -1);
      held[at] = human.controls;
      const fighter = (at === 0 ? [human, ...others] : [human]).find((one) => !ready.includes(one));
      if (!fighter || roster.length === 0) continue;
      const step = (pressed & RIGHT ? 1 : 0) - (pressed & LEFT ? 1 : 0);
      if (step !== 0) {
        venue.choose(fighter, roster[(venue.placeIn(roster, fighter) + step + roster.length) % roster.length]);
      } else if (pressed & ~DIRECTIONS) {
        ready.push(fighter);
        fighter.start("win");
      }
    }
    if (humans.length === 0 || roster.length === 0 || venue.fighters.every((one) => ready.includes(one)))
      this.rematch();
  }
}

function soleSide(fighters: readonly Combatant[]): Combatant | null {
  return fighters.every((one) => !one.isAgainst(fighters[0])) ? (fighters[0] ?? null) : null;
}
