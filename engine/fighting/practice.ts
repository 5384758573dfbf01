// Training: a dummy, refills, the frame advantage of each exchange, and a state to return to.

import { Entity } from "../core/entity.ts";
import type { Random } from "../core/random.ts";
import { graphState, notState } from "../core/state.ts";
import { ScriptBase } from "../script/script.ts";
import type { Combatant } from "./combatant.ts";
import type { TrainingValues } from "./component-fields.ts";
import { DOWN, UP } from "./notation.ts";

const HELD = { stand: 0, crouch: DOWN, jump: UP, fight: 0 };
/** How long a dummy that was hit stays on guard. */
const WARY_FRAMES = 40;

/** What a training session asks of the game around it. */
export interface Gym {
  readonly fighters: readonly Combatant[];
  scriptsOf(fighter: Combatant): ScriptBase[];
  lineUp(): void;
}

export class Practice {
  /** How many frames sooner than its victim the latest attacker could act. Null until both can. */
  advantage: number | null = null;
  private exchange: { attacker: Combatant; defender: Combatant; lead: number; done: Combatant[] } | null = null;
  private struck: number[] = [];
  private readonly dummies: Combatant[] = [];
  private wary = 0;
  /** It never changes, so the game's own snapshots need only point at it. */
  private saved: { [notState]: true; load(): void } | null = null;

  constructor(private readonly gym: Gym) {}

  /** Remembers the fighters, their projectiles and their scripts' properties. */
  save(): void {
    const { fighters } = this.gym;
    const scripts = fighters.flatMap((fighter) => this.gym.scriptsOf(fighter));
    const isOutside = (object: object): boolean =>
      object instanceof Entity || (object instanceof ScriptBase && !scripts.includes(object));
    const state = graphState([...fighters, ...scripts], isOutside);
    const copies = state.save();
    this.saved = { [notState]: true, load: () => state.load(copies) };
  }

  /** Returns to what was saved, or else to the fighters' marks. */
  load(): void {
    if (this.saved) this.saved.load();
    else this.gym.lineUp();
    this.exchange = this.advantage = null;
    this.struck = this.gym.fighters.map(({ timesStruck }) => timesStruck);
  }

  /** @internal */
  forget(): void {
    this.saved = null;
  }

  /** @internal A fighter that is no longer a dummy must not go on guarding. */
  dropGuards(): void {
    for (const dummy of this.dummies.splice(0)) dummy.autoGuard = false;
  }

  /** @internal Sets the dummy's controls. */
  steer(dummy: Combatant, values: TrainingValues, random: Random): void {
    this.dummies.push(dummy);
    dummy.controls = HELD[values.dummy];
    this.wary = dummy.isHurt || dummy.isBlocking ? WARY_FRAMES : Math.max(0, this.wary - 1);
    const { guard } = values;
    dummy.autoGuard =
      guard === "always" || (guard === "afterHit" && this.wary > 0) || (guard === "random" && random.next() < 0.5);
  }

  /** @internal After contacts are resolved. */
  watch({ refill }: TrainingValues): void {
    this.measure();
    for (const [at, fighter] of this.gym.fighters.entries()) {
      if (fighter.timesStruck > (this.struck[at] ?? fighter.timesStruck) && fighter.opponent) {
        this.exchange = { attacker: fighter.opponent, defender: fighter, lead: 0, done: [] };
        this.advantage = null;
      }
      this.struck[at] = fighter.timesStruck;
      // Nobody stays knocked out in training.
      const isOut = fighter.health === 0 && fighter.move === "down";
      if (isOut || (refill && fighter.isFree)) fighter.health = fighter.definition.health;
      if (refill && fighter.isFree) fighter.meter = fighter.definition.maxMeter;
    }
  }

  private measure(): void {
    const { exchange } = this;
    if (!exchange) return;
    const { attacker, defender, done } = exchange;
    for (const fighter of [attacker, defender]) if (fighter.couldAct && !done.includes(fighter)) done.push(fighter);
    exchange.lead += Number(done.includes(attacker)) - Number(done.includes(defender));
    if (done.length < 2) return;
    this.advantage = exchange.lead;
    this.exchange = null;
  }
}
