import {
  after,
  CameraFollow,
  changeScene,
  type Entity,
  field,
  findScripts,
  listen,
  mainCamera,
  playMusic,
  playSound,
  Script,
  save,
  saved,
  setVolume,
  tween,
  UiElement,
  UiText,
} from "diorama";
import Coin from "./coin.ts";
import { CoinTaken, GoalReached } from "./events.ts";
import Hero from "./hero.ts";

/** Semitones above the first, for coins that are taken in a row. */
const SCALE = [0, 2, 4, 7, 9, 12];

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function write(label: Entity | null, text: string): void {
  if (label) label.get(UiText).text = text;
}

/** Keeps the score and the time, and runs the HUD. */
export default class Director extends Script({
  title: field.entity(),
  purse: field.entity({ help: "Pops when a coin is taken." }),
  coinLabel: field.entity(),
  timeLabel: field.entity(),
  ending: field.entity(),
  resultLabel: field.entity(),
}) {
  stage: "waiting" | "playing" | "won" = "waiting";
  coins = 0;
  allCoins = 0;
  seconds = 0;
  streak = 0;
  lastCoinAt = -Infinity;

  start(): void {
    this.allCoins = findScripts(this, Coin).length;
    write(this.coinLabel, `0 / ${this.allCoins}`);
    listen(this, CoinTaken, this.count);
    listen(this, GoalReached, this.win);
    playMusic(this, "sounds/theme.ogg", { fade: 1 });
    setVolume(this, 0.55, { tag: "music", fade: 0.5 });
  }

  update(dt: number): void {
    if (this.stage === "waiting" && ["right", "forward", "jump"].some((name) => this.input.axis(name))) this.begin();
    if (this.stage !== "playing") return;
    this.seconds += dt;
    write(this.timeLabel, clock(this.seconds));
  }

  /** The only button is Play Again. */
  onPress(): void {
    changeScene(this, "scenes/main.scene");
  }

  private begin(): void {
    this.stage = "playing";
    if (this.title) tween(this, this.title.get(UiElement), { opacity: 0 }, 0.5);
  }

  private count(): void {
    this.streak = this.seconds - this.lastCoinAt < 1 ? Math.min(this.streak + 1, SCALE.length - 1) : 0;
    this.lastCoinAt = this.seconds;
    playSound(this, "sounds/coin.ogg", { pitch: 2 ** (SCALE[this.streak] / 12) });
    write(this.coinLabel, `${++this.coins} / ${this.allCoins}`);
    if (!this.purse) return;
    this.purse.get(UiElement).scale = 1.25;
    tween(this, this.purse.get(UiElement), { scale: 1 }, 0.3, { ease: "out" });
  }

  private win(): void {
    this.stage = "won";
    const best = Math.min(saved(this, "best time", this.seconds), this.seconds);
    save(this, "best time", best);
    write(
      this.resultLabel,
      `${this.coins} of ${this.allCoins} coins\nTime ${clock(this.seconds)}   Best ${clock(best)}`,
    );
    for (const hero of findScripts(this, Hero)) hero.cheer();
    setVolume(this, 0.12, { tag: "music", fade: 0.3 });
    playSound(this, "sounds/win.ogg");
    const follow = mainCamera(this.game)?.find(CameraFollow);
    if (follow) tween(this, follow.offset, { x: 2, y: 3.6, z: 5.6 }, 1.2, { ease: "inOut" });
    after(this, 1.2, this.showEnding);
  }

  private showEnding(): void {
    if (!this.ending) return;
    this.ending.enabled = true;
    this.ending.get(UiElement).scale = 0.5;
    tween(this, this.ending.get(UiElement), { scale: 1 }, 0.35, { ease: "back" });
  }
}
