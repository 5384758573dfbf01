// A pose is a function of the move and its frame alone, so it freezes in hitstop and follows a rollback.

import type { Clip } from "../animation/clip-format.ts";
import { clipLoader } from "../animation/clips.ts";
import { Rig, type Share } from "../animation/rig.ts";
import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Feature, Game } from "../core/game.ts";
import type { Resource } from "../core/resources.ts";
import { TICK_SECONDS } from "../core/scheduler.ts";
import { type Frames, framesOf } from "../render/sheet.ts";
import type { Move } from "./definition.ts";

/** The pose that a model is leaving, and how much of it is left. */
export interface Fading {
  move: Move;
  frame: number;
  weight: number;
}

/** Sums of frames fall a hair short of the durations that they equal. */
const SLACK = 1e-9;

function sheetFrame({ animations, frames: all }: Frames, move: Move, frame: number): number | undefined {
  const listed = move.spriteFrames.filter(({ from }) => from <= frame).sort((a, b) => b.from - a.from)[0];
  if (listed) return listed.frame;
  const name = move.spriteClips.find((clip) => animations[clip]?.frames?.length);
  if (name === undefined) return undefined;
  const { frames, fps, repeat = Infinity } = animations[name];
  const durations = frames.map((index) => Math.max(0.001, fps ? 1 / fps : all[index].duration));
  const lap = durations.reduce((sum, duration) => sum + duration);
  const time = secondsInto(move, frame, lap) + SLACK;
  if (time >= lap * repeat) return frames.at(-1);
  let left = time % lap;
  for (const [at, duration] of durations.entries()) {
    left -= duration;
    if (left < 0) return frames[at];
  }
  return frames[0];
}

function secondsInto({ stretch, frames }: Move, frame: number, duration: number): number {
  return stretch ? (duration * (frame - 1)) / frames : (frame - 1) * TICK_SECONDS;
}

export class LookService {
  readonly #game: Game;
  readonly #rigs: Map<Entity, Rig>;
  readonly #clips = new Map<string, Resource<Clip>>();

  constructor(game: Game) {
    this.#game = game;
    this.#rigs = game.state.track("fighters' rigs", new Map(), { hashed: false });
    game.world.destroyed.on((entity) => this.#rigs.delete(entity));
  }

  /** Starts loading a clip, and keeps it. No tick runs until it is ready. */
  hold(clip: AssetRef): Resource<Clip> {
    const held = this.#clips.get(clip.asset) ?? this.#game.resources.acquire(clip, clipLoader);
    this.#clips.set(clip.asset, held);
    return held;
  }

  show(look: Entity, move: Move, frame: number, fading?: Fading): void {
    if (move.shownClip) this.#pose(look, move, frame, fading);
    else this.#flip(look, move, frame);
  }

  #share(move: Move, frame: number, weight: number): Share | undefined {
    const clip = move.shownClip && this.hold(move.shownClip).value;
    if (!clip) return undefined;
    const time = secondsInto(move, frame, clip.duration);
    return {
      clip,
      weight,
      time: clip.loop && move.isState ? time % clip.duration || 0 : Math.min(time, clip.duration),
    };
  }

  #pose(look: Entity, move: Move, frame: number, fading?: Fading): void {
    const old = fading && this.#share(fading.move, fading.frame, fading.weight);
    const share = this.#share(move, frame, 1 - (old?.weight ?? 0));
    if (!share) return;
    const rig = this.#rigs.get(look) ?? new Rig(look);
    this.#rigs.set(look, rig);
    rig.pose(old ? [old, share] : [share]);
  }

  #flip(look: Entity, move: Move, frame: number): void {
    const sprites = this.#game.findStore("sprite");
    const entity = sprites && this.#game.world.subtree(look).find((part) => sprites.rows.has(part));
    const sprite = entity && (sprites.rows.get(entity) as { image: AssetRef | null; frame: number; clip: string });
    const shown = sprite && sheetFrame(framesOf(this.#game.resources.catalog, sprite.image), move, frame);
    if (!sprite || shown === undefined || (shown === sprite.frame && !sprite.clip)) return;
    Object.assign(sprite, { frame: shown, clip: "" });
    sprites.changed.emit(entity);
  }
}

export const Looks: Feature<LookService> = (game) => new LookService(game);

/** Poses the model at `look`, or the first sprite at or below it. A clip shows once it has loaded. */
export function showMove(look: Entity, move: Move, frame: number): void {
  look.game.use(Looks).show(look, move, frame);
}
