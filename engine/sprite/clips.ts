import type { Entity } from "../core/entity.ts";
import type { Feature, Game } from "../core/game.ts";
import type { Store } from "../core/store.ts";
import { framesOf } from "../render/sheet.ts";
import type { Sprite } from "./sprite.ts";

interface Playhead {
  clip: string;
  /** Frames shown to their end since the clip began. */
  step: number;
  /** Seconds into the current frame. */
  time: number;
  isDone: boolean;
}

/** Sums of ticks fall a hair short of the durations that they equal. */
const SLACK = 1e-9;

/** Plays sprites' clips, by writing their `frame`. */
export class SpriteClipService {
  readonly playheads: Map<Entity, Playhead>;

  constructor(private readonly game: Game) {
    this.playheads = game.state.track("sprite clips", new Map());
  }

  follow(sprites: Store<typeof Sprite.fields>): void {
    const { playheads } = this;
    sprites.changed.on((entity) => {
      const clip = sprites.rows.get(entity)?.clip;
      if (!clip) playheads.delete(entity);
      else if (clip !== playheads.get(entity)?.clip) playheads.set(entity, { clip, step: 0, time: 0, isDone: false });
    });
    this.game.tasks.add({
      name: "Sprite clips",
      phase: "Update",
      group: "Animation",
      depends: ["Logic"],
      run: (dt) => {
        for (const [entity, playhead] of playheads) if (entity.active) this.#advance(sprites, entity, playhead, dt);
      },
    });
  }

  #advance(sprites: Store<typeof Sprite.fields>, entity: Entity, playhead: Playhead, dt: number): void {
    const sprite = sprites.rows.get(entity);
    if (!sprite || playhead.isDone) return;
    const sheet = framesOf(this.game.resources.catalog, sprite.image);
    if (!sheet.animations[playhead.clip]?.frames?.length) {
      const known = Object.keys(sheet.animations).join(", ") || "none";
      const message = `"${entity.name}" plays the clip "${playhead.clip}", but this sheet's clips are: ${known}.`;
      const path = this.game.resources.catalog.find(sprite.image)?.path ?? "";
      this.game.problems.emit({ severity: "warning", path, message });
      playhead.isDone = true;
      return;
    }
    const { frames, repeat = Infinity, fps } = sheet.animations[playhead.clip];
    let frame = frames[playhead.step % frames.length];
    for (;;) {
      const duration = Math.max(0.001, fps ? 1 / fps : sheet.frames[frame].duration);
      if (!(playhead.time + SLACK >= duration)) break;
      playhead.isDone = playhead.step + 1 >= frames.length * repeat;
      if (playhead.isDone) break;
      playhead.time -= duration;
      frame = frames[++playhead.step % frames.length];
    }
    playhead.time += dt * Math.min(sprite.speed, 1000);
    if (frame === sprite.frame) return;
    sprite.frame = frame;
    sprites.changed.emit(entity);
  }
}

export const SpriteClips: Feature<SpriteClipService> = (game) => new SpriteClipService(game);

/** Plays the sprite's clip again from its first frame. */
export function restartClip(entity: Entity): void {
  const playhead = entity.game.use(SpriteClips).playheads.get(entity);
  if (playhead) Object.assign(playhead, { step: 0, time: 0, isDone: false });
}

/** Whether the sprite's clip is one that does not loop, and has ended. */
export function isClipDone(entity: Entity): boolean {
  return entity.game.use(SpriteClips).playheads.get(entity)?.isDone ?? false;
}
