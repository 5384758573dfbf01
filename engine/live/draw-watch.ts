import type { Game } from "../core/game.ts";
import { Scripts } from "../script/scripts.ts";
import { wrapHooks } from "./hooks.ts";

/** Of the time played, the most that goes to these checks. */
const TIME_SHARE = 0.05;
const BLAMING_MS = 200;
const BLAMING_FRAMES = 60;

const ADVICE = "changes the game's state, so replays and rewinding will go wrong. Make the change in update.";

/** Finds scripts whose `draw` changes the state, by summing it around as many frames as it can afford. */
export class DrawWatch {
  #nextCheck = 0;
  #framesToBlame = 0;
  #isDone = false;

  constructor(private readonly game: Game) {}

  render(): void {
    const { game } = this;
    const start = performance.now();
    const isDue = !this.#isDone && (start >= this.#nextCheck || this.#framesToBlame > 0);
    if (!isDue || !game.use(Scripts).running.some((script) => script.draw)) game.render();
    else if (this.#framesToBlame > 0) this.#blame(start + BLAMING_MS);
    else {
      const before = game.checksum();
      this.#nextCheck = start + (2 * (performance.now() - start)) / TIME_SHARE;
      game.render();
      if (game.checksum() !== before) this.#framesToBlame = BLAMING_FRAMES;
    }
  }

  /** Sums around each script, which is too slow for every frame. */
  #blame(deadline: number): void {
    const { game } = this;
    const culprits = new Map<string, string>();
    let before = game.checksum();
    const stop = wrapHooks(game, /^draw$/, (call, path, { entity }) => {
      call();
      if (performance.now() > deadline) return;
      const after = game.checksum();
      if (after !== before) culprits.set(path, `On "${entity.name}": draw`);
      before = after;
    });
    game.render();
    stop();
    const givesUp = --this.#framesToBlame === 0 || performance.now() > deadline;
    if (givesUp && culprits.size === 0) culprits.set("", "Some script's draw");
    for (const [path, who] of culprits) game.problems.emit({ severity: "warning", path, message: `${who} ${ADVICE}` });
    this.#isDone = culprits.size > 0;
  }
}
