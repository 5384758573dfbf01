import { type Entity, field, playMusic, playSound, Script, UiButton, UiText } from "diorama";
import { Fight, Fighter, type Phase, Training } from "diorama/fighting";

/** How many ticks a knock-out plays in slow motion. */
const SLOW_TICKS = 36;

/** Runs the menus around the match. Behind the title, the computer plays itself. */
export default class Director extends Script({
  title: field.entity(),
  pause: field.entity(),
  result: field.entity(),
  verdict: field.entity(),
  options: field.entity({ help: "The part of the pause menu that only training has." }),
  music: field.asset("sound"),
  bell: field.asset("sound"),
  knockOut: field.asset("sound"),
  click: field.asset("sound"),
}) {
  isPlaying = false;

  start(): void {
    this.whilePaused = true;
    playMusic(this, this.music, { volume: 0.5 });
  }

  update(): void {
    const { bout } = this.game.use(Fight);
    if (!bout) return;
    const isFalling = bout.phase === "roundOver" && bout.outcome !== "timeOut" && bout.frame < SLOW_TICKS;
    this.game.timeScale = isFalling && !this.game.paused ? 0.4 : 1;
    if (!this.isPlaying && bout.phase === "matchOver") bout.rematch();
    if (this.isPlaying && bout.phase !== "matchOver" && this.input.pressed("pause")) this.show(this.pause);
  }

  onMatchPhase(phase: Phase): void {
    const { bout } = this.game.use(Fight);
    if (!this.isPlaying || !bout) return;
    if (phase === "fight") playSound(this, this.bell);
    if (phase === "roundOver") playSound(this, bout.outcome === "timeOut" ? this.bell : this.knockOut);
    if (phase !== "matchOver" || !this.verdict) return;
    this.verdict.get(UiText).text = bout.winner ? `${bout.winner.definition.name.toUpperCase()} WINS` : "DRAW";
    this.show(this.result);
  }

  onPress(button: Entity): void {
    const { event } = button.get(UiButton);
    const { bout } = this.game.use(Fight);
    playSound(this, this.click);
    if (event === "versus computer" || event === "train") this.seat(1, event === "train");
    else if (event === "two players") this.seat(2, false);
    else if (event === "quit") this.seat(0, false);
    else if (event === "choose") bout?.select();
    else if (event === "rematch") bout?.rematch();
    else if (event !== "resume") return;
    this.show(this.isPlaying ? null : this.title);
  }

  /** Gives the first few fighters to people, and the rest to the computer. */
  private seat(people: number, isTraining: boolean): void {
    const { fighters, bout } = this.game.use(Fight);
    for (const [at, { entity }] of fighters.entries())
      entity.get(Fighter).control = at < people ? "player" : "computer";
    if (isTraining) this.entity.add(Training);
    else this.entity.remove(Training);
    if (this.options) this.options.enabled = isTraining;
    this.isPlaying = people > 0;
    bout?.select();
  }

  private show(menu: Entity | null): void {
    for (const other of [this.title, this.pause, this.result]) if (other) other.enabled = other === menu;
    this.game.paused = menu !== null && menu === this.pause;
  }
}
