// Runs a game's fight: it reads controllers, takes the arena through its tick, and keeps the match going.

import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Rows } from "../core/slot-rows.ts";
import { runningValues } from "../core/values.ts";
import { Input } from "../input/input.ts";
import type { ScriptBase } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";
import { beginFrame, endFrame } from "./arena.ts";
import { Bout, type Phase, type Venue } from "./bout.ts";
import type { Combatant } from "./combatant.ts";
import type { MatchValues, SeatValues, TrainingValues } from "./component-fields.ts";
import { Computer } from "./computer.ts";
import { readControls } from "./controls.ts";
import type { FighterDefinition } from "./definition.ts";
import { type Gym, Practice } from "./practice.ts";
import { ruleFields } from "./rules.ts";
import { Seats } from "./seats.ts";

interface FightRows {
  fighters: Rows<SeatValues>;
  matches: Rows<MatchValues>;
  trainings: Rows<TrainingValues>;
}

function firstActive<Values>(rows: Rows<Values>): [Entity, Values] | undefined {
  for (const row of rows) if (row[0].active) return row;
  return undefined;
}

export class FightService implements Venue, Gym {
  readonly #game: Game;
  readonly #rows: FightRows;
  readonly #seats: Seats;
  /** With no match there are no walls. */
  readonly #openRules = { ...runningValues(ruleFields), wall: 0, maxDistance: 0 };
  readonly #state = {
    match: null as Entity | null,
    bout: null as Bout | null,
    practice: null as Practice | null,
  };

  constructor(game: Game, rows: FightRows) {
    this.#game = game;
    this.#rows = rows;
    this.#seats = new Seats(game, rows.fighters);
    game.state.track("fight", this.#state);
    game.use(Scripts);
    game.tasks.add({ name: "Fighters act", phase: "Input", run: () => game.tickIsPaused || this.#begin() });
    game.tasks.add({
      name: "Fighters meet",
      phase: "Update",
      group: "Physics",
      depends: ["Logic"],
      run: () => this.#end(),
    });
  }

  /** Those that are switched on, in the scene's order. */
  get fighters(): readonly Combatant[] {
    return this.#seats.fighters;
  }

  /** While there is a `match` component. */
  get bout(): Bout | null {
    return this.#state.bout;
  }

  /** While there is a `training` component. */
  get practice(): Practice | null {
    return this.#state.practice;
  }

  get training(): TrainingValues | undefined {
    return firstActive(this.#rows.trainings)?.[1];
  }

  get isTraining(): boolean {
    return this.training !== undefined;
  }

  /** What a `.fighter` file says, as for a roster's names and portraits. */
  definitionOf(file: AssetRef | null): FighterDefinition {
    return this.#seats.definitions.get(file);
  }

  /** @internal */
  fighterAt(entity: Entity): Combatant | undefined {
    return this.#seats.at(entity)?.fighter;
  }

  isHuman(fighter: Combatant): boolean {
    return this.#seats.valuesOf(fighter)?.control === "player";
  }

  placeIn(roster: readonly (AssetRef | null)[], fighter: Combatant): number {
    const { catalog } = this.#game.resources;
    const own = catalog.find(this.#seats.valuesOf(fighter)?.fighter);
    return roster.findIndex((file) => catalog.find(file) === own);
  }

  /** It becomes that fighter in the next tick. */
  choose(fighter: Combatant, file: AssetRef | null): void {
    this.#seats.valuesOf(fighter).fighter = file;
  }

  /** Puts each fighter where the scene did, at full health. */
  lineUp(): void {
    this.#seats.lineUp();
  }

  scriptsOf(fighter: Combatant): ScriptBase[] {
    return this.#game.use(Scripts).of(fighter.entity);
  }

  announce(phase: Phase): void {
    const { match } = this.#state;
    if (match) this.#seats.tellScripts(match, (script) => script.onMatchPhase?.(phase));
  }

  #begin(): void {
    const state = this.#state;
    if (this.#seats.refresh()) state.practice?.forget();
    state.practice?.dropGuards();
    const { training } = this;
    const [match = null, settings] = firstActive(this.#rows.matches) ?? [];
    const isNew = match !== state.match;
    state.match = match;
    if (isNew) state.bout = settings ? new Bout(settings, this) : null;
    if (state.bout && settings) state.bout.settings = settings;
    state.practice = training ? (state.practice ?? new Practice(this)) : null;
    this.#game.use(Scripts).startPending();
    if (isNew) state.bout?.select();
    for (const fighter of this.fighters) this.#steer(fighter, training);
    state.bout?.before();
    beginFrame(this.fighters);
  }

  #steer(fighter: Combatant, training: TrainingValues | undefined): void {
    const game = this.#game;
    const { control, player, skill } = this.#seats.valuesOf(fighter) ?? {};
    if (control === "player") fighter.controls = readControls(game.use(Input), player);
    if (control !== "computer") return;
    if (training && training.dummy !== "fight") {
      this.practice?.steer(fighter, training, game.random);
      return;
    }
    const seat = this.#seats.seatOf(fighter);
    seat.computer ??= new Computer(game.random.integer(0, 2 ** 30));
    fighter.controls = this.bout?.isLive === false ? 0 : seat.computer.play(fighter, skill);
  }

  #end(): void {
    const { bout, practice, training } = this;
    const fighters = this.fighters.filter(({ entity }) => entity.active);
    endFrame(fighters, bout?.settings ?? this.#openRules, bout?.isLive);
    if (training) practice?.watch(training);
    bout?.after();
    this.#seats.scenery.follow(fighters);
  }
}
