import type { LogLevel } from "../player/console.ts";

export interface GameLog {
  level: LogLevel;
  text: string;
  count: number;
  /** The file to blame if `stack` names none. */
  path?: string;
  line?: number;
  /** Only its places in project code. */
  stack?: string;
}

const MAX_TEXT = 10_000;
/** A burst of this many lines gets through, and after that this many at each flush. */
const BURST = 500;
const REFILL = 20;
/** These go at once, so that what was logged just before an endless loop is seen. */
const PROMPT = 5;

/** Folds and rations a game's log lines, so that a flood never reaches the editor. */
export class LogQueue {
  #waiting: GameLog[] = [];
  #allowance = BURST;
  #prompt = PROMPT;
  #dropped = 0;

  constructor(private readonly send: (lines: GameLog[]) => void) {}

  /** `stackOf` is called only for a line that is kept. */
  add(line: Omit<GameLog, "count" | "stack">, stackOf: () => string | undefined): void {
    const text = line.text.length > MAX_TEXT ? `${line.text.slice(0, MAX_TEXT)}…` : line.text;
    const last = this.#waiting.at(-1);
    if (last?.text === text && last.level === line.level && last.path === line.path) last.count++;
    // Errors have an allowance of their own, or a flood would hide them.
    else if (this.#allowance <= (line.level === "error" ? -REFILL : 0)) this.#dropped++;
    else {
      this.#allowance--;
      const stack = stackOf()
        ?.match(/game\.js\?v=\d+:\d+:\d+/g)
        ?.slice(0, 6)
        .join("\n");
      this.#waiting.push({ ...line, text, count: 1, stack });
      if (this.#prompt-- > 0) this.send(this.#waiting.splice(0));
    }
  }

  flush(): void {
    if (this.#dropped > 0) {
      this.#waiting.push({ level: "warning", text: `${this.#dropped} more lines came too fast to show.`, count: 1 });
    }
    if (this.#waiting.length > 0) this.send(this.#waiting.splice(0));
    this.#allowance = Math.min(BURST, Math.max(0, this.#allowance) + REFILL);
    this.#prompt = PROMPT;
    this.#dropped = 0;
  }
}
