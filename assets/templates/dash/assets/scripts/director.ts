import {
  after,
  CameraFollow,
  clamp,
  type Entity,
  emit,
  field,
  findAll,
  listen,
  mainCamera,
  playMusic,
  playSound,
  Script,
  type SoundRule,
  save,
  saved,
  scriptOf,
  setVolume,
  shakeCamera,
  stopSounds,
  type Timer,
  tween,
  UiBar,
  UiElement,
  UiSlider,
  UiText,
  WorldText,
} from "diorama";
import { Crashed, Pause, Play, Quit, Resume, Sparked, VolumeChanged } from "./events.ts";
import Runner from "./runner.ts";
import Scenery from "./scenery.ts";

const RETRY_SECONDS = 0.8;
const FIREWORK_COLORS = ["#ffe066", "#7dffcf", "#ff6fa8"];

/** Runs the game: menus, attempts, music and progress. */
export default class Director extends Script({
  music: field.asset("sound"),
  titleMusic: field.asset("sound"),
  runner: field.entity(),
  goal: field.entity({ help: "The level ends at its x." }),
  titleMenu: field.entity(),
  pauseMenu: field.entity(),
  winMenu: field.entity(),
  hud: field.entity(),
  progressBar: field.entity(),
  progressText: field.entity(),
  attemptSign: field.entity(),
  bestText: field.entity(),
  resultText: field.entity(),
}) {
  whilePaused = true;
  stage: "title" | "playing" | "won" = "title";
  attempts = 0;
  /** What happens next by itself: another attempt, or the win menu. */
  pending: Timer | undefined;

  get player(): Runner {
    const runner = scriptOf(this.runner, Runner);
    if (!runner) throw new Error("Set the Runner field to the entity that has the runner script.");
    return runner;
  }

  get progress(): number {
    const { home, transform } = this.player;
    return clamp((transform.position.x - home.x) / ((this.goal?.transform.worldPosition.x ?? Infinity) - home.x), 0, 1);
  }

  start(): void {
    listen(this, Play, this.attempt);
    listen(this, Pause, this.pause);
    listen(this, Resume, this.resume);
    listen(this, Quit, this.showTitle);
    listen(this, VolumeChanged, this.setVolume);
    listen(this, Crashed, this.retry);
    this.setVolume(saved(this, "volume", 0.8));
    this.showTitle();
  }

  update(): void {
    if (this.stage !== "playing") return;
    if (this.progressBar) this.progressBar.get(UiBar).value = this.progress;
    write(this.progressText, `${Math.floor(this.progress * 100)}%`);
    if (this.progress === 1) this.win();
  }

  defineSounds(): SoundRule[] {
    return [{ sound: "sounds/finish.ogg", when: this.stage === "won", once: true }];
  }

  onPress(): void {
    playSound(this, "sounds/press.ogg", { volume: 0.5, whilePaused: true });
  }

  showTitle(): void {
    this.rewind("waiting");
    this.stage = "title";
    this.attempts = 0;
    write(this.bestText, `Best ${saved(this, "best", 0)}%`);
    this.open(this.titleMenu);
    playMusic(this, this.titleMusic, { fade: 0.5 });
  }

  attempt(): void {
    this.rewind("running");
    this.attempts = this.stage === "won" ? 1 : this.attempts + 1;
    this.stage = "playing";
    if (this.attemptSign) this.attemptSign.get(WorldText).text = `Attempt ${this.attempts}`;
    this.open(this.hud);
    playMusic(this, this.music, { from: 0, loop: false, inStep: true, whilePaused: false });
    const scenery = scriptOf(this.entity, Scenery);
    if (scenery) scenery.musicStart = this.game.time;
  }

  retry(): void {
    this.keepBest();
    stopSounds(this, { tag: "music", fade: 0.05 });
    const camera = mainCamera(this.game);
    if (camera) shakeCamera(camera, 0.35, 0.45);
    this.pending = after(this, RETRY_SECONDS, this.attempt);
  }

  pause(): void {
    if (this.player.state !== "running") return;
    this.game.paused = true;
    this.open(this.pauseMenu);
  }

  resume(): void {
    this.game.paused = false;
    this.open(this.hud);
  }

  setVolume(volume: number): void {
    setVolume(this, volume);
    save(this, "volume", volume);
    for (const slider of findAll(this, { has: UiSlider, tag: "volume" })) slider.get(UiSlider).value = volume;
  }

  celebrate(left: number): void {
    const { random } = this.game;
    const x = this.player.transform.position.x + random.range(-4, 11);
    emit(this, Sparked, {
      x,
      y: random.range(2.5, 7.5),
      color: random.pick(FIREWORK_COLORS),
      reach: random.range(2, 4),
    });
    if (left === 0) this.open(this.winMenu);
    this.pending = after(this, left > 0 ? 0.14 : 0.6, this.celebrate, left - 1);
  }

  private win(): void {
    this.stage = "won";
    this.keepBest();
    this.player.halt();
    write(this.resultText, this.attempts === 1 ? "First try!" : `${this.attempts} attempts`);
    this.open(null);
    this.celebrate(9);
  }

  private keepBest(): void {
    save(this, "best", Math.max(saved(this, "best", 0), Math.floor(this.progress * 100)));
  }

  private rewind(state: "waiting" | "running"): void {
    this.pending?.cancel();
    this.game.paused = false;
    this.player.reset(state);
    if (this.attemptSign) this.attemptSign.enabled = state === "running";
    const follow = mainCamera(this.game)?.find(CameraFollow);
    if (follow) follow.hasArrived = false;
  }

  /** Fades one screen in, and switches the others off. */
  private open(screen: Entity | null): void {
    for (const other of [this.titleMenu, this.pauseMenu, this.winMenu, this.hud]) {
      if (other && other !== screen) other.enabled = false;
    }
    if (!screen || screen.enabled) return;
    screen.enabled = true;
    const element = screen.get(UiElement);
    element.opacity = 0.2;
    tween(this, element, { opacity: 1 }, 0.25, { ease: "out" });
  }
}

function write(label: Entity | null, text: string): void {
  if (label) label.get(UiText).text = text;
}
