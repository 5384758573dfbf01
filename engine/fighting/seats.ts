// Ties each entity that has a `fighter` component to its place in the fight.

import { Sound } from "../audio/sound.ts";
import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Rows } from "../core/slot-rows.ts";
import { notState } from "../core/state.ts";
import { Input } from "../input/input.ts";
import type { ScriptBase } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";
import { findOpponents } from "./arena.ts";
import type { Place } from "./boxes.ts";
import { Combatant, type Host } from "./combatant.ts";
import type { SeatValues } from "./component-fields.ts";
import type { Computer } from "./computer.ts";
import { bindUsualControls } from "./controls.ts";
import { Definitions } from "./definitions.ts";
import type { FighterHooks } from "./hooks.ts";
import { MILLIMETRES, Scenery } from "./scenery.ts";

export interface Seat {
  readonly entity: Entity;
  readonly fighter: Combatant;
  /** Where it starts each round: where the scene put it. */
  readonly mark: number;
  /** The asset that the fighter was last made from. */
  file: string | undefined;
  /** The script that its file names, and that script's asset. */
  script: ScriptBase | undefined;
  scriptSource: string | undefined;
  /** The player whose usual controls have been bound. */
  player: number;
  computer: Computer | undefined;
}

export class Seats implements Host {
  readonly [notState] = true;
  readonly scenery: Scenery;
  readonly definitions: Definitions;
  readonly #game: Game;
  readonly #rows: Rows<SeatValues>;
  readonly #state = {
    byEntity: new Map<Entity, Seat>(),
    byFighter: new Map<Combatant, Seat>(),
    active: [] as Combatant[],
    made: 0,
  };

  constructor(game: Game, rows: Rows<SeatValues>) {
    this.#game = game;
    this.#rows = rows;
    this.scenery = new Scenery(game);
    this.definitions = new Definitions(game);
    game.state.track("fighters", this.#state);
    // The clock then waits for their clips.
    game.beforeTick.on(() => {
      for (const { fighter } of rows.values()) this.definitions.get(fighter);
    });
  }

  /** Those that are switched on. */
  get fighters(): readonly Combatant[] {
    return this.#state.active;
  }

  seatOf(fighter: Combatant): Seat {
    return this.#state.byFighter.get(fighter) as Seat;
  }

  valuesOf(fighter: Combatant): SeatValues {
    return this.#rows.get(this.entityOf(fighter)) as SeatValues;
  }

  at(entity: Entity): Seat | undefined {
    const values = this.#rows.get(entity);
    return this.#state.byEntity.get(entity) ?? (values && this.#add(entity, values));
  }

  /** Follows components and files. Returns whether anyone came, went or became another fighter. */
  refresh(): boolean {
    const state = this.#state;
    for (const seat of state.byEntity.values()) if (!this.#rows.has(seat.entity)) this.#remove(seat);
    const active: Combatant[] = [];
    let hasChanged = false;
    for (const [entity, values] of this.#rows) {
      if (!entity.active) continue;
      const seat = this.at(entity) as Seat;
      hasChanged = this.#follow(seat, values) || hasChanged;
      active.push(seat.fighter);
    }
    if (active.length === state.active.length && active.every((one, at) => one === state.active[at])) return hasChanged;
    state.active = active;
    return true;
  }

  lineUp(): void {
    const { fighters } = this;
    for (const fighter of fighters) fighter.x = this.seatOf(fighter).mark;
    findOpponents(fighters);
    for (const fighter of fighters)
      fighter.reset(fighter.x, Math.sign((fighter.opponent ?? fighter).x - fighter.x) || 1);
  }

  entityOf(fighter: Combatant): Entity {
    return this.seatOf(fighter)?.entity;
  }

  tell(fighter: Combatant, call: (hooks: FighterHooks) => void): void {
    this.tellScripts(this.entityOf(fighter), call);
  }

  tellScripts(entity: Entity, call: (script: ScriptBase) => void): void {
    const scripts = this.#game.use(Scripts);
    for (const script of scripts.of(entity)) if (scripts.runs(script)) scripts.call(script, () => call(script));
  }

  playSound(sound: AssetRef, volume: number): void {
    if (this.#game.resources.catalog.find(sound)?.kind === "sound") this.#game.use(Sound).play(sound, { volume });
  }

  showEffect(prefab: AssetRef, place: Place, frames: number): void {
    const [first] = this.#state.byEntity.keys();
    this.scenery.addEffect(prefab, place, frames, first?.alive ? first.parent : null);
  }

  #add(entity: Entity, values: SeatValues): Seat {
    const fighter = new Combatant(++this.#state.made, this.definitions.get(values.fighter), this);
    const [x, y, z] = entity.transform.position.toJSON().map((metres) => Math.round(metres * MILLIMETRES) | 0);
    Object.assign(fighter, { x, y, z, facing: x > 0 ? -1 : 1, team: values.team });
    const seat: Seat = {
      entity,
      fighter,
      mark: x,
      file: values.fighter?.asset,
      script: undefined,
      scriptSource: undefined,
      player: 0,
      computer: undefined,
    };
    this.#state.byEntity.set(entity, seat);
    this.#state.byFighter.set(fighter, seat);
    return seat;
  }

  #remove({ entity, fighter, script }: Seat): void {
    if (script) this.#game.use(Scripts).remove(script);
    this.scenery.undress(entity);
    this.#state.byEntity.delete(entity);
    this.#state.byFighter.delete(fighter);
  }

  #follow(seat: Seat, values: SeatValues): boolean {
    const { entity, fighter } = seat;
    const isAnother = seat.file !== values.fighter?.asset;
    seat.file = values.fighter?.asset;
    fighter.definition = this.definitions.get(values.fighter);
    fighter.team = values.team;
    if (isAnother || seat.scriptSource !== fighter.definition.script?.asset) this.#attachScript(seat);
    if (isAnother) fighter.reset(fighter.x, fighter.facing);
    if (values.control === "player" && seat.player !== values.player) {
      seat.player = values.player;
      bindUsualControls(this.#game.use(Input), values.player);
    }
    this.scenery.dress(entity, fighter);
    return isAnother;
  }

  #attachScript(seat: Seat): void {
    const scripts = this.#game.use(Scripts);
    const source = seat.fighter.definition.script;
    if (seat.script) scripts.remove(seat.script);
    const asset = this.#game.resources.catalog.find(source);
    const type = asset && scripts.classes?.get(asset.id);
    seat.script = type && scripts.attach(seat.entity, type);
    seat.scriptSource = source?.asset;
    if (source && scripts.classes && !type) {
      this.#game.reportError(
        "This script is missing, or has no default export.",
        asset?.path ?? source.path ?? source.asset,
      );
    }
  }
}
