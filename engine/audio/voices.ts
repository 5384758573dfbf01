import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { TICK_SECONDS } from "../core/scheduler.ts";
import { Signal } from "../core/signal.ts";
import { type AssetName, requireAsset } from "../scene/require-asset.ts";
import { Fader } from "./fader.ts";
import { MUSIC_TAG, type SoundOptions, Voice } from "./voice.ts";

const MAX_VOICES = 64;

export function durationOf(entry: { data?: unknown }): number {
  return (entry.data as { duration?: number } | undefined)?.duration ?? 0;
}

/** What is playing and how loud, as plain state. The mixer makes it heard. */
export class Voices {
  readonly started = new Signal<[Voice]>();
  readonly all = new Set<Voice>();
  /** By tag. The one for `undefined` is over all. */
  readonly #volumes = new Map<string | undefined, Fader>();
  readonly #game: Game;

  constructor(game: Game) {
    this.#game = game;
    game.state.track("sound", [this.all, this.#volumes]);
  }

  play(sound: AssetName, options: SoundOptions = {}, owner?: Entity): Voice {
    const game = this.#game;
    const entry = requireAsset(game, sound, "sound");
    const { whilePaused = options.tag === MUSIC_TAG || game.paused } = options;
    const voice = new Voice(entry.id, durationOf(entry), owner, { ...options, whilePaused });
    if (this.all.size >= MAX_VOICES) this.#makeRoom();
    this.all.add(voice);
    this.started.emit(voice);
    return voice;
  }

  volumeOf(tag: string | undefined): Fader | undefined {
    return this.#volumes.get(tag);
  }

  setVolume(tag: string | undefined, volume: number, fadeSeconds: number): void {
    const fader = this.#volumes.get(tag) ?? new Fader(1);
    fader.fadeTo(volume, fadeSeconds);
    this.#volumes.set(tag, fader);
  }

  /** Sound plays in real time, so a tick in slow motion is more of it. */
  advance(): void {
    const seconds = TICK_SECONDS / this.#game.timeScale;
    for (const fader of this.#volumes.values()) fader.advance(seconds);
    for (const voice of this.all) {
      voice.advance(seconds);
      if (!voice.playing) this.all.delete(voice);
    }
  }

  /** The oldest one-shot gives way. Loops and music never do, since nothing would start them again. */
  #makeRoom(): void {
    const oneShots = [...this.all].filter(({ loop, tag }) => !loop && tag !== MUSIC_TAG);
    if (oneShots.length < MAX_VOICES) return;
    oneShots[0].stop();
    this.all.delete(oneShots[0]);
  }
}
