import { CHARGE_FRAMES, type Command, DIRECTIONS, directionOf, lettersOf, type Step } from "./notation.ts";

/** How many frames early a press may come. */
const BUFFER = 5;
/** The most frames from one step of a motion to the next. */
const GAP = 10;
/** Buttons pressed within this many frames count as together. */
export const TOGETHER = 3;
const KEPT = 64;

export interface HistoryRow {
  /** In numpad notation, with 6 to the right. */
  direction: number;
  buttons: string[];
  frames: number;
}

/** The latest changes of a controller. Their ages stand still in hitstop, so what is entered then comes out after. */
export class InputBuffer {
  /** Rings, by the number of the change: what was held, and `clock` and `ticks` when it began. */
  private readonly helds = new Int32Array(KEPT);
  private readonly clocks = new Int32Array(KEPT);
  private readonly starts = new Int32Array(KEPT);
  private latest = 0;
  /** Changes up to this one have started a move already. */
  private used = 0;
  private clock = 0;
  private ticks = 0;

  get held(): number {
    return this.helds[this.latest % KEPT];
  }

  /** Whether any command could match. */
  get hasNews(): boolean {
    return this.latest > this.used && this.age(this.latest) <= BUFFER;
  }

  record(held: number, isFrozen: boolean): void {
    this.ticks++;
    if (!isFrozen) this.clock++;
    if (held === this.held) return;
    const at = ++this.latest % KEPT;
    this.helds[at] = held;
    this.clocks[at] = this.clock;
    this.starts[at] = this.ticks;
  }

  /** The buttons that went down in this tick, and the directions. */
  get pressed(): number {
    return this.latest > 0 && this.starts[this.latest % KEPT] === this.ticks ? this.pressedIn(this.latest) : 0;
  }

  consume(): void {
    this.used = this.latest;
  }

  /** 0 if the command is not waiting in the buffer. Otherwise a number that is greater for a motion that ended later. */
  match(command: Command, facing: number): number {
    const { steps, buttons } = command;
    for (let change = this.latest; change > Math.max(this.used, this.oldest) && this.age(change) <= BUFFER; change--) {
      const found = buttons ? this.pressEnds(change, command, facing) : this.tapsEnd(change, steps, facing);
      if (found) return found;
    }
    return 0;
  }

  /** Newest first. */
  history(count: number): HistoryRow[] {
    const rows: HistoryRow[] = [];
    for (let change = this.latest; change > this.oldest && rows.length < count; change--) {
      const held = this.helds[change % KEPT];
      const frames =
        (change < this.latest ? this.starts[(change + 1) % KEPT] : this.ticks + 1) - this.starts[change % KEPT];
      rows.push({ direction: directionOf(held, 1), buttons: lettersOf(held), frames });
    }
    return rows;
  }

  private get oldest(): number {
    return Math.max(0, this.latest - KEPT + 1);
  }

  private age(change: number): number {
    return this.clock - this.clocks[change % KEPT];
  }

  private pressedIn(change: number): number {
    return this.helds[change % KEPT] & ~this.helds[(change - 1) % KEPT];
  }

  private fits(change: number, { accepts }: Step, facing: number): boolean {
    return (accepts & (1 << directionOf(this.helds[change % KEPT], facing))) !== 0;
  }

  private pressEnds(press: number, { steps, buttons, isAny }: Command, facing: number): number {
    if (!(this.pressedIn(press) & buttons)) return 0;
    let pressed = 0;
    for (let change = press; change > this.oldest && this.age(change) - this.age(press) < TOGETHER; change--) {
      pressed |= this.pressedIn(change);
    }
    if (!isAny && (pressed & this.helds[press % KEPT] & buttons) !== buttons) return 0;
    if (steps.length < 2) return steps.length === 0 || this.fits(press, steps[0], facing) ? press : 0;
    let ended = 0;
    let next = press;
    for (let index = steps.length - 1; index >= 0; index--) {
      next = this.findStep(steps[index], ended ? next - 1 : press, next, facing);
      if (next === 0) return 0;
      // A direction that was merely kept since an old motion does not finish it now.
      if (!ended && this.age(next) - this.age(press) > GAP) return 0;
      ended ||= next;
    }
    return ended;
  }

  /** The change, at or before `from`, that began a step which was let go shortly before `next`. 0 if there is none. */
  private findStep(step: Step, from: number, next: number, facing: number): number {
    for (let last = from; last > this.oldest; last--) {
      if (last < next && this.age(last + 1) - this.age(next) > GAP) break;
      if (!this.fits(last, step, facing)) continue;
      let first = last;
      while (first - 1 > this.oldest && this.fits(first - 1, step, facing)) first--;
      const end = last < this.latest ? this.starts[(last + 1) % KEPT] : this.ticks;
      if (!step.isCharge || end - this.starts[first % KEPT] >= CHARGE_FRAMES) return first;
    }
    return 0;
  }

  /** With no button to confirm it, a motion must be clean and quick. */
  private tapsEnd(last: number, steps: readonly Step[], facing: number): number {
    if (!(this.pressedIn(last) & DIRECTIONS)) return 0;
    const first = last - steps.length + 1;
    if (first <= this.oldest) return 0;
    const isClean = steps.every((step, index) => {
      const change = first + index;
      if (!this.fits(change, step, facing)) return false;
      if (step.isCharge) return this.findStep(step, change, change + 1, facing) > 0;
      return change === last || this.age(change) - this.age(change + 1) <= GAP;
    });
    return isClean ? last : 0;
  }
}
