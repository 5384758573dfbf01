import { Entity } from "../core/entity.ts";
import { Vec3, type XYZ } from "../core/vector.ts";
import { Fader } from "./fader.ts";

export const MUSIC_TAG = "music";

export interface SoundOptions {
  /** 1 is as recorded. */
  volume?: number;
  /** 2 is an octave up, and twice as fast. */
  pitch?: number;
  loop?: boolean;
  /** Groups sounds for `setVolume` and `stopSounds`. */
  tag?: string;
  /** A place in the world, or an entity to follow. The main camera hears it from there. */
  at?: Entity | XYZ;
  /** With `at`: the distance in metres at which it falls silent. */
  range?: number;
  /** Seconds over which it fades in. */
  fade?: number;
  /** Seconds into the sound at which it starts. */
  from?: number;
  /** Whether it goes on while the game is paused. By default music does, and so does what starts during a pause. */
  whilePaused?: boolean;
  /** For rhythm games: it skips to stay in step with the ticks, should they fall behind. */
  inStep?: boolean;
}

/** One playing of a sound, as the simulation sees it. `volume` and `pitch` may be changed while it plays. */
export class Voice {
  volume: number;
  pitch: number;
  /** Seconds into the sound. */
  time: number;
  status: "playing" | "finished" | "stopped" = "playing";
  /** Seconds since it started. */
  age = 0;
  /** It waits, because the game is paused or the entity whose loop it is has been switched off. */
  isHeld = false;
  range: number;
  tag: string;
  readonly loop: boolean;
  readonly whilePaused: boolean;
  readonly inStep: boolean;
  readonly position: Vec3 | undefined;
  readonly fader = new Fader(0);
  private readonly follows: Entity | undefined;

  constructor(
    /** The asset's id. */
    readonly sound: string,
    readonly duration: number,
    /** A loop ends with its owner. */
    private readonly owner: Entity | undefined,
    { volume = 1, pitch = 1, loop = false, tag = "", at, range = 30, fade = 0, from = 0, ...options }: SoundOptions,
  ) {
    if (!(volume >= 0 && pitch > 0)) throw new Error("A sound's volume must be 0 or more, and its pitch above 0.");
    this.volume = volume;
    this.pitch = pitch;
    this.time = from;
    this.loop = loop;
    this.tag = tag;
    this.range = range;
    this.whilePaused = options.whilePaused ?? false;
    this.inStep = options.inStep ?? false;
    this.follows = at instanceof Entity ? at : undefined;
    this.position = at && new Vec3().copy(at instanceof Entity ? at.transform.worldPosition : at);
    this.fader.fadeTo(1, fade);
  }

  /** False once it has finished, or has been stopped and has faded out. */
  get playing(): boolean {
    return this.status === "playing";
  }

  get isStopping(): boolean {
    return this.fader.target === 0;
  }

  stop(fadeSeconds: number = 0): void {
    this.fader.fadeTo(0, fadeSeconds);
    if (this.fader.level === 0) this.status = "stopped";
  }

  /** @internal */
  advance(seconds: number): void {
    // A fade-out goes on while held, or a sound stopped from a pause menu would come back with the game.
    if (!this.isHeld || this.isStopping) this.fader.advance(seconds);
    if (this.isStopping && this.fader.level === 0) this.status = "stopped";
    if (this.isHeld || !this.playing) return;
    this.age += seconds;
    this.time += seconds * Math.max(0, this.pitch);
    if (this.loop) this.time %= this.duration || 1;
    else if (this.time >= this.duration) this.status = "finished";
  }

  /** @internal */
  followWorld(isPaused: boolean): void {
    const { owner, follows, loop } = this;
    if (follows?.alive) this.position?.copy(follows.transform.worldPosition);
    if (loop && (owner?.alive === false || follows?.alive === false) && !this.isStopping) this.stop();
    this.isHeld = (isPaused && !this.whilePaused) || (loop && owner?.alive === true && !owner.active);
  }
}
