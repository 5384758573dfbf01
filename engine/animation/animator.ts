import type { AssetRef } from "../core/assets.ts";
import { defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { Rows } from "../core/slot-rows.ts";
import type { Vec3 } from "../core/vector.ts";
import { Deforming } from "../render/deformer.ts";
import type { ScriptBase } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";
import { type AnimatorValues, animatorFields } from "./animator-fields.ts";
import { Clips } from "./clips.ts";
import { mixOf } from "./mix.ts";
import { type Outcome, Playback, type PlayOptions } from "./playback.ts";

export const Animator = defineComponent("animator", animatorFields, {
  help: "Plays clips on this entity and those below it.",
  feature: (game): unknown => game.use(Animation),
});

export class AnimationService {
  readonly #game: Game;
  readonly #clips: Clips;
  readonly #playbacks: Map<Entity, Playback>;
  readonly #animators: Rows<AnimatorValues>;
  readonly #news: [Entity, Outcome][] = [];

  constructor(game: Game) {
    const store = game.store(Animator);
    this.#game = game;
    this.#clips = new Clips(game);
    this.#playbacks = game.state.track("animators", new Map());
    this.#animators = store.rows;
    store.changed.on((entity) => {
      const values = store.rows.get(entity);
      if (values) this.#prepare(entity, values);
      else this.#forget(entity);
    });
    game.use(Deforming).awaitsPose = (entity): boolean => {
      for (let above: Entity | null = entity; above; above = above.parent) if (this.#awaitsPose(above)) return true;
      return false;
    };
    // Physics waits for Posing, so that it sees root motion and keyed platforms. Animation is then free to wait for it.
    game.tasks.add({
      name: "Animators",
      phase: "Update",
      group: "Posing",
      depends: ["Logic"],
      whilePaused: true,
      run: (dt) => this.#run(dt),
    });
    game.tasks.add({
      name: "Animation events",
      phase: "Update",
      group: "Animation",
      depends: ["Posing"],
      run: () => this.#report(),
    });
  }

  /** Starts a clip from its beginning, even if it is playing. `null` starts the blend. Adds an animator if need be. */
  play(entity: Entity, clip: AssetRef | string | null, options: PlayOptions = {}): void {
    const values = entity.find(Animator) ?? entity.add(Animator);
    values.clip = typeof clip === "string" ? Object.freeze({ asset: clip }) : clip;
    (this.#playbacks.get(entity) as Playback).request = { ...options };
  }

  /** Seconds into the clip that is playing. */
  timeOf(entity: Entity): number {
    return this.#playbacks.get(entity)?.time ?? 0;
  }

  /** Whether its clip does not loop, and has reached its end. */
  hasEnded(entity: Entity): boolean {
    const { layers, request } = this.#playbacks.get(entity) ?? {};
    const current = layers?.at(-1);
    return !request && !!current?.hasEnded && current.clip?.asset === this.#animators.get(entity)?.clip?.asset;
  }

  /** An animator keeps every clip that it has named, so that going back to one never waits. */
  #prepare(entity: Entity, values: AnimatorValues): Playback {
    let playback = this.#playbacks.get(entity);
    if (!playback) {
      playback = new Playback(entity);
      this.#playbacks.set(entity, playback);
    }
    for (let at = -1; at < values.blend.length; at++) {
      const { clip } = at < 0 ? values : values.blend[at];
      if (!clip || playback.held.has(clip.asset)) continue;
      playback.held.add(clip.asset);
      this.#clips.hold(clip);
    }
    return playback;
  }

  #awaitsPose(entity: Entity): boolean {
    const values = this.#animators.get(entity);
    if (!values || !entity.active || this.#playbacks.get(entity)?.layers.length) return false;
    return mixOf(values.clip, values).length > 0;
  }

  #forget(entity: Entity): void {
    const playback = this.#playbacks.get(entity);
    this.#playbacks.delete(entity);
    if (entity.alive) playback?.rest();
    for (const key of playback?.held ?? []) this.#clips.release(key);
  }

  #run(dt: number): void {
    const { world, tickIsPaused } = this.#game;
    let outcome: Outcome = { events: [], ended: undefined, travel: [0, 0, 0] };
    for (const [entity, values] of this.#animators) {
      if (!entity.active) continue;
      const playback = this.#prepare(entity, values);
      const isFirst = playback.layers.length === 0;
      // A paused game still gives a first pose.
      if (tickIsPaused && !isFirst) continue;
      outcome.travel.fill(0);
      playback.advance(values, this.#clips, tickIsPaused ? 0 : dt, outcome);
      // Drawing must not glide there from the pose in the file.
      if (isFirst && playback.layers.length > 0)
        for (const { slot } of world.subtree(entity)) world.transforms.snap(slot);
      if (values.rootMotion && !tickIsPaused) this.#move(entity, outcome.travel, dt);
      if (outcome.events.length === 0 && !outcome.ended) continue;
      if (outcome.ended && values.afterClip === "blend") values.clip = null;
      this.#news.push([entity, outcome]);
      outcome = { events: [], ended: undefined, travel: [0, 0, 0] };
    }
  }

  /** Scripts hear once everything is posed, so what they read does not depend on the order of animators. */
  #report(): void {
    for (const [entity, { events, ended }] of this.#news.splice(0)) {
      for (const name of events) this.#tell(entity, (script) => script.onAnimationEvent?.(name, entity));
      if (ended) this.#tell(entity, (script) => script.onAnimationEnd?.(ended, entity));
    }
  }

  /** A character at or above the entity gets the travel as its level velocity, so it still collides and falls. */
  #move(entity: Entity, [x, y, z]: readonly number[], dt: number): void {
    const characters = this.#game.findStore("character")?.rows;
    for (let above: Entity | null = entity; characters && above; above = above.parent) {
      const velocity = characters.get(above)?.velocity as Vec3 | undefined;
      if (!velocity) continue;
      velocity.set(x / dt, velocity.y, z / dt);
      return;
    }
    if (x || y || z) entity.transform.worldPosition = entity.transform.worldPosition.add({ x, y, z });
  }

  /** A model is often a child of the entity that has the scripts, so ancestors hear too. */
  #tell(entity: Entity, call: (script: ScriptBase) => void): void {
    const scripts = this.#game.use(Scripts);
    for (let above: Entity | null = entity; above?.alive; above = above.parent) {
      for (const script of scripts.of(above)) if (scripts.runs(script)) scripts.call(script, () => call(script));
    }
  }
}

export function Animation(game: Game): AnimationService {
  return new AnimationService(game);
}
