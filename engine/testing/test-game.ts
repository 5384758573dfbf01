import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { formatProblem, isError, type Problem } from "../core/problem.ts";
import type { DeviceEvent, MouseButton } from "../input/hooks.ts";
import { Input } from "../input/input.ts";
import { differenceFrom } from "../replay/repeat.ts";
import type { Replay } from "../replay/replay.ts";
import { findAll, findScripts, type Query, scriptOf } from "../script/find.ts";
import type { ScriptBase } from "../script/script.ts";

/** A game in a test's hands. Any error that the game reports fails the step in which it came. */
export class TestGame {
  readonly #errors: Problem[] = [];
  readonly #replay: Replay;

  /** @internal */
  constructor(
    /** With it, this object can stand for a script's `this` in `spawn`, `emit` and the like. */
    readonly game: Game,
    replay: Replay,
    /** What the project has logged in this test. */
    readonly logs: readonly string[],
  ) {
    this.#replay = replay;
    game.problems.on((problem) => isError(problem) && this.#errors.push(problem));
  }

  get tick(): number {
    return this.game.tick;
  }

  async step(ticks: number = 1): Promise<void> {
    for (const last = this.tick + ticks; this.#errors.length === 0 && this.tick < last; ) {
      await this.game.stepTo(this.tick + 1);
      const difference = this.#errors.length === 0 && differenceFrom(this.#replay, this.game);
      if (difference) throw new Error(difference);
    }
    const [error] = this.#errors.splice(0);
    if (error) throw Object.assign(new Error(formatProblem(error)), error.stack && { stack: error.stack });
  }

  /** Steps until `condition` holds, and fails if it does not within `ticks`. */
  async until(condition: () => unknown, ticks: number = 600): Promise<void> {
    for (let left = ticks; !condition(); left--) {
      if (left <= 0) throw new Error(`After ${ticks} ticks this still does not hold: ${condition}`);
      await this.step();
    }
  }

  /** Steps to the end of the replay, and fails at the first tick that differs from it. */
  finishReplay(): Promise<void> {
    return this.step(this.#replay.ticks - this.tick);
  }

  /**
   * Holds an input down from the next tick on. `name` is from the input map, or a control such as "KeyW", "MouseLeft"
   * or "PadA". "-move" pushes the axis "move" towards −1.
   */
  press(name: string, player: number = 1): void {
    this.#set(name, player, true);
  }

  release(name: string, player: number = 1): void {
    this.#set(name, player, false);
  }

  /** Presses it, steps, and lets go in time for the next tick. */
  async hold(name: string, ticks: number, player: number = 1): Promise<void> {
    this.press(name, player);
    await this.step(ticks);
    this.release(name, player);
  }

  /** One tick down and one tick up. */
  async tap(name: string, player: number = 1): Promise<void> {
    await this.hold(name, 1, player);
    await this.step();
  }

  /** Moves the mouse, in pixels from the top left of the game. */
  point(x: number, y: number): void {
    const { pointer } = this.game.use(Input);
    this.#send(["pointer", 0, x, y, x - pointer.x, y - pointer.y]);
  }

  async click(x: number, y: number, button: MouseButton = "MouseLeft"): Promise<void> {
    this.point(x, y);
    await this.tap(button);
  }

  /** The first entity with this name, or that matches. Fails if there is none. */
  entity(query: string | Query): Entity {
    const [entity] = this.entities(query);
    if (!entity) throw new Error(`At tick ${this.tick} no entity matches ${JSON.stringify(query)}.`);
    return entity;
  }

  entities(query: string | Query = {}): Entity[] {
    return findAll(this, query);
  }

  /** The first script of this class in the game, or on `entity`. Fails if there is none. */
  script<Instance extends ScriptBase>(type: abstract new (...values: never[]) => Instance, entity?: Entity): Instance {
    const script = entity ? scriptOf(entity, type) : findScripts(this, type)[0];
    if (!script) throw new Error(`At tick ${this.tick} there is no ${type.name} script.`);
    return script;
  }

  #send(event: DeviceEvent): void {
    if (this.tick < this.#replay.ticks) throw new Error(`The replay gives the input until tick ${this.#replay.ticks}.`);
    this.game.outside.send(event);
  }

  #set(name: string, player: number, isDown: boolean): void {
    const input = this.game.use(Input);
    const plain = name.replace(/^-/, "");
    // Throws for a name that is neither in the map nor a control.
    input.down(plain, player);
    const named = input.binding(plain, player);
    const control = named ? named[plain === name ? "controls" : "negative"][0] : name;
    if (!control) throw new Error(`The input map binds no control to "${name}".`);
    if (control.startsWith("Pad")) this.#send(["pad", player, control, +isDown]);
    else if (control.startsWith("Mouse")) this.#send(["button", 0, control as MouseButton, isDown]);
    else if (!control.startsWith("Wheel")) this.#send(["key", control, isDown]);
    else if (isDown) this.#send(["wheel", control === "WheelUp" ? -100 : 100]);
  }
}
