// The entities that show a fight: looks, projectiles and effects. They follow it, and it never reads them.

import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { spawn } from "../scene/spawn.ts";
import type { Place } from "./boxes.ts";
import type { Combatant, Projectile } from "./combatant.ts";
import { Looks } from "./look.ts";

export const MILLIMETRES = 1000;

/** How long a model takes to leave one pose for the next. An attack must show at once. */
const FADE_FRAMES = { state: 6, move: 2 };
/** How far a struck fighter shudders in hitstop, in metres. */
const SHUDDER = 0.025;
/** Further than this in a tick is a cut, and is not drawn on the way. */
const LEAP = 0.5;

interface Figure {
  /** The asset that `look` was made from. */
  source: string | undefined;
  look: Entity | undefined;
  move: string;
  frame: number;
  /** The pose before this move. */
  from: { move: string; frame: number };
}

function put(entity: Entity, { x, y, z, facing }: Place): void {
  const { position, scale } = entity.transform;
  const isCut = Math.abs(position.x - x / MILLIMETRES) > LEAP;
  position.set(x / MILLIMETRES, y / MILLIMETRES, z / MILLIMETRES);
  if (scale.x * facing < 0) scale.x = -scale.x;
  if (isCut) entity.transform.teleport(entity.transform.worldPosition);
}

export class Scenery {
  readonly #game: Game;
  readonly #figures = new Map<Entity, Figure>();
  readonly #shots = new Map<Projectile, Entity | undefined>();
  /** With the frames that each has left. */
  readonly #effects = new Map<Entity, number>();

  constructor(game: Game) {
    this.#game = game;
    game.state.track("fight scenery", [this.#figures, this.#shots, this.#effects]);
  }

  /** Gives an entity its fighter's look, in place of any that it was given before. */
  dress(entity: Entity, { definition: { look, turn }, move }: Combatant): void {
    const old = this.#figures.get(entity);
    if (!old || old.source !== look?.asset) {
      old?.look?.destroy();
      const made = look ? this.#spawn(look, entity) : undefined;
      this.#figures.set(entity, { source: look?.asset, look: made, move, frame: 1, from: { move, frame: 1 } });
    }
    const rotation = this.#figures.get(entity)?.look?.transform.rotation;
    if (rotation && turn !== 0 && rotation.y !== turn) rotation.y = turn;
  }

  undress(entity: Entity): void {
    this.#figures.get(entity)?.look?.destroy();
    this.#figures.delete(entity);
  }

  addEffect(prefab: AssetRef, place: Place, frames: number, parent: Entity | null): void {
    const effect = this.#spawn(prefab, parent);
    if (!effect) return;
    put(effect, place);
    this.#effects.set(effect, frames);
  }

  follow(fighters: readonly Combatant[]): void {
    for (const [effect, left] of this.#effects) {
      if (left > 0) this.#effects.set(effect, left - 1);
      else if (this.#effects.delete(effect)) effect.destroy();
    }
    for (const [shot, look] of this.#shots) {
      const isFlying = !shot.isSpent && fighters.includes(shot.owner) && shot.owner.projectiles.includes(shot);
      if (!isFlying && this.#shots.delete(shot)) look?.destroy();
    }
    for (const fighter of fighters) {
      if (!fighter.entity.alive) continue;
      put(fighter.entity, fighter);
      this.#pose(fighter);
      for (const shot of fighter.projectiles) if (!shot.isSpent) this.#fly(shot);
    }
  }

  #fly(shot: Projectile): void {
    const { look: prefab } = shot.current;
    if (!this.#shots.has(shot))
      this.#shots.set(shot, prefab ? this.#spawn(prefab, shot.owner.entity.parent) : undefined);
    const look = this.#shots.get(shot);
    if (look?.alive) put(look, shot);
  }

  #pose({ entity, current, frame, definition, hitstop, isHurt }: Combatant): void {
    const figure = this.#figures.get(entity);
    if (!figure) return;
    if (current.name !== figure.move || frame < figure.frame) figure.from = { move: figure.move, frame: figure.frame };
    figure.move = current.name;
    figure.frame = frame;
    const from = definition.moves.get(figure.from.move);
    // Hitstop holds a flinch on its first frame, which must be all flinch.
    const weight = hitstop > 0 ? 0 : 1 - frame / (current.isState && !isHurt ? FADE_FRAMES.state : FADE_FRAMES.move);
    const fading = from && weight > 0 && !isHurt ? { move: from, frame: figure.from.frame, weight } : undefined;
    const look = figure.look?.alive ? figure.look : entity;
    this.#game.use(Looks).show(look, current, frame, fading);
    const shudder = isHurt && hitstop > 0 ? (hitstop & 2 ? SHUDDER : -SHUDDER) : 0;
    if (look !== entity && look.transform.position.x !== shudder) look.transform.position.x = shudder;
  }

  /** A prefab that is missing is reported, and the fight goes on without it. */
  #spawn(prefab: AssetRef, parent: Entity | null): Entity | undefined {
    try {
      return spawn(this.#game, prefab, { parent });
    } catch (error) {
      this.#game.reportError(error, prefab.path ?? "");
      return undefined;
    }
  }
}
