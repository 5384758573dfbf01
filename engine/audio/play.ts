import { Entity } from "../core/entity.ts";
import { type AssetName, requireAsset } from "../scene/require-asset.ts";
import { type Caller, gameOf } from "../script/owner.ts";
import { Sound } from "./sound.ts";
import { MUSIC_TAG, type SoundOptions, type Voice } from "./voice.ts";

export interface TagOptions {
  /** Only sounds with this tag. By default, all. */
  tag?: string;
  /** In seconds. */
  fade?: number;
}

/** Starts a new voice, over any that are playing. A loop ends with the caller's entity. */
export function playSound(caller: Caller, sound: AssetName, options?: SoundOptions): Voice {
  const owner = "entity" in caller ? caller.entity : caller;
  return gameOf(caller)
    .use(Sound)
    .play(sound, options, owner instanceof Entity ? owner : undefined);
}

/**
 * Loops a track in place of other music, crossing over `fade` seconds. It lives through scene changes, and a track
 * that is playing already goes on unless `from` is given.
 */
export function playMusic(caller: Caller, sound: AssetName, options: Omit<SoundOptions, "tag"> = {}): Voice {
  const game = gameOf(caller);
  const voices = game.use(Sound);
  const { id } = requireAsset(game, sound, "sound");
  const tracks = [...voices.all].filter((voice) => voice.tag === MUSIC_TAG && voice.playing && !voice.isStopping);
  const same = tracks.find((voice) => voice.sound === id && options.from === undefined);
  for (const voice of tracks) if (voice !== same) voice.stop(options.fade);
  return same ?? voices.play(id, { loop: true, ...options, tag: MUSIC_TAG });
}

export function stopSounds(caller: Caller, { tag, fade }: TagOptions = {}): void {
  for (const voice of gameOf(caller).use(Sound).all) if (tag === undefined || voice.tag === tag) voice.stop(fade);
}

/** Scales what plays now and later. A tag's volume and the one over all multiply. */
export function setVolume(caller: Caller, volume: number, { tag, fade = 0 }: TagOptions = {}): void {
  gameOf(caller).use(Sound).setVolume(tag, volume, fade);
}

export function getVolume(caller: Caller, tag?: string): number {
  return gameOf(caller).use(Sound).volumeOf(tag)?.level ?? 1;
}
