import type { Game } from "../core/game.ts";
import type { Loader, Resource } from "../core/resources.ts";
import { TICK_SECONDS } from "../core/scheduler.ts";
import type { OpenPage } from "../player/page.ts";
import { mainCamera } from "../render/camera.ts";
import { heardFrom } from "./hearing.ts";
import { MUSIC_TAG, type Voice } from "./voice.ts";
import { durationOf, type Voices } from "./voices.ts";

/** A short sound that could not start within this long would no longer match what is on screen. */
const STALE_SECONDS = 0.25;
/** A sound longer than this, such as speech, is worth joining late. */
const LONG_SECONDS = 5;
/** Decoded stereo takes 23 MB a minute. The shortest sounds stay decoded up to this total, and the rest while playing. */
const PRELOADED_SECONDS = 180;
const DRIFT_SECONDS = 0.08;
/** Levels glide with this time constant, since a step would click. */
const GLIDE_SECONDS = 0.005;

/** A voice's sound in the speakers. */
interface Output {
  source: AudioBufferSourceNode;
  gain: GainNode;
  panner: StereoPannerNode | undefined;
  /** Where in the sound it was at `checkedAt`, by the audio clock. */
  time: number;
  checkedAt: number;
}

interface Channel {
  buffer: Resource<AudioBuffer>;
  output?: Output;
  /** It was cut off by a pause or a rewind, and goes on from its place however short it is. */
  resumes: boolean;
  /** The tick in which the mixer first knew of it. */
  since: number;
}

/** Makes the speakers follow the voices, once a frame. It only reads the simulation. */
export class Mixer {
  readonly #context = new AudioContext();
  readonly #channels = new Map<Voice, Channel>();
  readonly #loader: Loader<AudioBuffer> = {
    kinds: ["sound"],
    load: async (_entry, bytes) => this.#context.decodeAudioData(await bytes()),
  };

  constructor(
    private readonly game: Game,
    private readonly voices: Voices,
    private readonly page: OpenPage,
  ) {
    const context = this.#context;
    const { signal } = page;
    // Browsers allow sound only after a gesture. A hidden tab gets no frames, so its sound waits with its game.
    const wake = (): unknown => (document.hidden ? context.suspend() : context.resume());
    for (const type of ["pointerdown", "pointerup", "keydown", "visibilitychange"]) {
      addEventListener(type, wake, { signal, capture: true });
    }
    const preloaded = this.#preload();
    const stops = [
      // Not left to the frame, since a very short voice can be over by then.
      voices.started.on((voice) => page.paused || this.#open(voice, false)),
      game.restored.on(() => this.#closeAll()),
      game.tasks.add({ name: "Mix", phase: "Render", run: () => this.#mix() }),
    ];
    signal.addEventListener("abort", () => {
      for (const stop of stops) stop();
      this.#closeAll();
      for (const buffer of preloaded) buffer.release();
      context.close();
    });
  }

  #preload(): Resource[] {
    const { resources } = this.game;
    let seconds = 0;
    return resources.catalog.entries
      .filter(({ kind }) => kind === "sound")
      .sort((a, b) => durationOf(a) - durationOf(b))
      .flatMap((entry) => {
        seconds += durationOf(entry);
        return seconds <= PRELOADED_SECONDS ? [resources.acquire(entry.id, this.#loader)] : [];
      });
  }

  #open(voice: Voice, resumes: boolean): void {
    const buffer = this.game.resources.acquire(voice.sound, this.#loader);
    this.#channels.set(voice, { buffer, resumes, since: this.game.tick });
  }

  #close(voice: Voice, channel: Channel): void {
    channel.buffer.release();
    this.#channels.delete(voice);
  }

  #closeAll(): void {
    for (const [voice, channel] of this.#channels) {
      this.#silence(channel);
      this.#close(voice, channel);
    }
  }

  #mix(): void {
    const { voices, page } = this;
    if (!page.paused) for (const voice of voices.all) if (!this.#channels.has(voice)) this.#open(voice, true);
    for (const [voice, channel] of this.#channels) {
      const isSilent = page.paused || voice.isHeld || voice.status === "stopped";
      if (isSilent || (voice.inStep && this.#hasDrifted(voice, channel))) this.#silence(channel);
      if (!isSilent && !channel.output) this.#start(voice, channel);
      if (channel.output) this.#adjust(voice, channel.output, false);
      // One that finished by itself rings out, since the audio clock may be a little behind the ticks.
      if (!voice.playing) this.#close(voice, channel);
    }
  }

  #start(voice: Voice, channel: Channel): void {
    const context = this.#context;
    const buffer = channel.buffer.value;
    if (!buffer || context.state !== "running") return;
    const isFresh =
      !channel.resumes && ((this.game.tick - channel.since) * TICK_SECONDS) / this.game.timeScale <= STALE_SECONDS;
    const joinsLate = channel.resumes || voice.loop || voice.tag === MUSIC_TAG || voice.duration > LONG_SECONDS;
    if (!isFresh && !(joinsLate && voice.playing)) return;
    const time = isFresh && !voice.inStep ? Math.max(0, voice.time - voice.age * voice.pitch) : voice.time;
    const source = new AudioBufferSourceNode(context, { buffer, loop: voice.loop });
    const gain = new GainNode(context);
    const panner = voice.position && new StereoPannerNode(context);
    source.connect(gain);
    (panner ? gain.connect(panner) : gain).connect(context.destination);
    channel.output = { source, gain, panner, time, checkedAt: context.currentTime };
    this.#adjust(voice, channel.output, true);
    source.start(0, time);
  }

  #adjust(voice: Voice, { source, gain, panner }: Output, atOnce: boolean): void {
    const { game, voices } = this;
    const set = (parameter: AudioParam, given: number): void => {
      const value = Number.isFinite(given) ? given : 0;
      if (atOnce) parameter.value = value;
      else if (parameter.value !== Math.fround(value)) {
        parameter.setTargetAtTime(value, this.#context.currentTime, GLIDE_SECONDS);
      }
    };
    const camera = voice.position && mainCamera(game);
    const heard = voice.position && camera ? heardFrom(camera, voice.position, voice.range) : { gain: 1, pan: 0 };
    const mixed = (voices.volumeOf(undefined)?.level ?? 1) * (voices.volumeOf(voice.tag)?.level ?? 1);
    set(gain.gain, Math.max(0, voice.volume) * voice.fader.level * mixed * heard.gain);
    set(source.playbackRate, Math.max(0, voice.pitch) * game.clock.timeScale);
    if (panner) set(panner.pan, heard.pan);
  }

  #hasDrifted(voice: Voice, { output }: Channel): boolean {
    if (!output) return false;
    const now = this.#context.currentTime;
    output.time += (now - output.checkedAt) * output.source.playbackRate.value;
    output.checkedAt = now;
    const gap = Math.abs(output.time - voice.time) % voice.duration;
    return Math.min(gap, voice.duration - gap) > DRIFT_SECONDS;
  }

  #silence(channel: Channel): void {
    if (!channel.output) return;
    const { gain, source } = channel.output;
    const now = this.#context.currentTime;
    gain.gain.setTargetAtTime(0, now, GLIDE_SECONDS);
    source.stop(now + GLIDE_SECONDS * 8);
    channel.output = undefined;
    channel.resumes = true;
  }
}
