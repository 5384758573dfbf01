import type { Feature, Game } from "../core/game.ts";
import type { OutsideEvent } from "../core/outside.ts";
import { Signal } from "../core/signal.ts";
import { designOf } from "../render/screen-frame.ts";
import type { DeviceEvent, InputHooks, MouseButton, Pointer } from "./hooks.ts";
import type { NamedInput } from "./input-map.ts";

/** A stick or trigger counts as down from here on. */
export const DOWN_FROM = 0.5;

/** Tells a control from a slip such as "W", "Shift" or "Jump", which would never be down. */
const CONTROL_NAME =
  /^((Key|Digit|F)[A-Z\d]\d?|(Num|Arrow|Mouse|Wheel|Pad|Shift|Control|Alt|Meta|Back|Bracket|Page|Intl|Caps|Scroll|Print|Context|Media|Audio)\w+|Space|Enter|Escape|Tab|Comma|Period|Slash|Semicolon|Quote|Minus|Equal|Insert|Delete|Home|End|Pause)$/;

interface Control {
  value: number;
  pressedAt?: number;
  releasedAt?: number;
}

/** Players share the keyboard and mouse, and have a gamepad each. */
function keyOf(control: string, player: number): string {
  return control.startsWith("Pad") ? control + player : control;
}

/**
 * The devices as the current tick sees them. A `name` is one from the input map, or a control: a
 * `KeyboardEvent.code` such as "KeyW", or "MouseLeft", "WheelUp", "PadA" and the like.
 */
export class InputService {
  /** Where the mouse or the latest finger is, and how far it and the wheel moved in this tick. */
  readonly pointer = { x: 0, y: 0, dx: 0, dy: 0, wheel: 0, locked: false };
  /** The fingers on the screen, by id. */
  readonly touches = new Map<number, Pointer>();
  /** The game's size: in design pixels if the project has a design resolution, or else CSS pixels. */
  readonly viewport = { width: 1280, height: 720, /** Its height in the screen's own pixels. */ pixels: 720 };
  /** Set it to hide and hold the mouse. Browsers grant that on a click, and Escape frees it until the next. */
  lockPointer = false;
  /** The control that went down in this tick, for "press a key to bind". */
  justPressed: string | undefined = undefined;
  /** This game's copy of the input map. To rebind, change an entry's `controls`. */
  readonly map: NamedInput[];
  private readonly controls = new Map<string | NamedInput, Control>();
  readonly #happened = new Signal<[(hooks: InputHooks) => void]>();
  readonly #game: Game;
  #isTaken: ((event: OutsideEvent) => boolean) | undefined;

  constructor(game: Game) {
    this.#game = game;
    const [width, height] = designOf(game.settings).resolution;
    Object.assign(this.viewport, { width, height, pixels: height });
    this.map = structuredClone((game.settings.input ?? []) as Partial<NamedInput>[]).map((given) => ({
      name: "",
      type: "action",
      player: 1,
      controls: [],
      negative: [],
      ...given,
    }));
    // Left out of the checksum: a mouse that no script reads must not make two runs differ.
    game.state.track("input", this, { hashed: false });
    game.outside.received.on((event) => this.#isTaken?.(event) || this.#receive(event as DeviceEvent));
    game.outside.delivering.on(() => {
      this.pointer.dx = this.pointer.dy = this.pointer.wheel = 0;
      this.justPressed = undefined;
    });
  }

  /** Listeners pass the function their own hooks. */
  get happened(): Signal<[(hooks: InputHooks) => void]> {
    return this.#happened;
  }

  /** @internal The UI sees each event first, and keeps those for which it returns true. */
  interceptWith(isTaken: (event: OutsideEvent) => boolean): void {
    this.#isTaken = isTaken;
  }

  /** @internal Whether a control is down after the events so far. */
  holds(control: string, player: number = 1): boolean {
    return this.#isHeld(keyOf(control, player));
  }

  /** Whether it is held. A tap shorter than a tick is held for that tick. */
  down(name: string, player: number = 1): boolean {
    return this.#strength(this.#find(name, player)) >= DOWN_FROM;
  }

  /** Whether it went down in this tick. */
  pressed(name: string, player: number = 1): boolean {
    return this.controls.get(this.#find(name, player))?.pressedAt === this.#game.tick;
  }

  released(name: string, player: number = 1): boolean {
    return this.controls.get(this.#find(name, player))?.releasedAt === this.#game.tick;
  }

  /** From −1 to 1 for an axis, and from 0 to 1 for anything else. */
  axis(name: string, player: number = 1): number {
    const found = this.#find(name, player);
    if (typeof found === "string") return this.#strength(found);
    const strongest = (controls: string[]): number =>
      Math.max(0, ...controls.map((control) => this.#strength(keyOf(control, player))));
    return strongest(found.controls) - strongest(found.negative);
  }

  /** An entry of the input map. */
  binding(name: string, player: number = 1): NamedInput | undefined {
    return this.map.find((named) => named.name === name && named.player === player);
  }

  #find(name: string, player: number): string | NamedInput {
    const named = this.binding(name, player);
    if (!named && !CONTROL_NAME.test(name) && !this.controls.has(name)) {
      throw new Error(`The input map has no "${name}" for player ${player}, and it is no control such as "KeyW".`);
    }
    return named ?? keyOf(name, player);
  }

  #strength(key: string | NamedInput): number {
    const { value = 0, pressedAt } = this.controls.get(key) ?? {};
    return value < DOWN_FROM && pressedAt === this.#game.tick ? 1 : value;
  }

  #isHeld(key: string | NamedInput): boolean {
    return (this.controls.get(key)?.value ?? 0) >= DOWN_FROM;
  }

  /** Returns whether it went down or up. */
  #write(key: string | NamedInput, value: number): boolean {
    const isDown = value >= DOWN_FROM;
    const flips = isDown !== this.#isHeld(key);
    const control = { ...this.controls.get(key), value };
    if (flips) control[isDown ? "pressedAt" : "releasedAt"] = this.#game.tick;
    this.controls.set(key, control);
    return flips;
  }

  #set(control: string, value: number, player = 1, announce?: (hooks: InputHooks) => void): void {
    const key = keyOf(control, player);
    if (!this.#write(key, value)) return;
    const isPress = value >= DOWN_FROM;
    if (isPress) this.justPressed = control;
    for (const named of this.map) {
      const keys = [...named.controls, ...named.negative].map((bound) => keyOf(bound, named.player));
      // One that is held is looked at too, since it may have been rebound while its old control was down.
      if (!keys.includes(key) && !this.#isHeld(named)) continue;
      const isDown = keys.some((bound) => this.#isHeld(bound));
      const fires = named.type === "action" && isPress && keys.includes(key);
      if (fires) this.controls.set(named, { ...this.controls.get(named), value: 0 });
      if (this.#write(named, +isDown) && named.type === "state") {
        this.happened.emit((hooks) => hooks.onState?.(named.name, isDown, named.player));
      }
      if (fires) this.happened.emit((hooks) => hooks.onAction?.(named.name, named.player));
    }
    if (announce) this.happened.emit(announce);
  }

  #setButton(id: number, button: MouseButton, isDown: boolean): void {
    const { touches } = this;
    if (id ? isDown === touches.has(id) : isDown === this.#isHeld(button)) return;
    const { x, y } = touches.get(id) ?? this.pointer;
    if (id && isDown) touches.set(id, { id, x, y });
    else touches.delete(id);
    this.#set(button, +(id ? touches.size > 0 : isDown));
    this.happened.emit((hooks) => hooks[isDown ? "onPointerDown" : "onPointerUp"]?.({ id, x, y }, button));
  }

  #receive(event: DeviceEvent): void {
    const { pointer } = this;
    switch (event[0]) {
      case "key":
        this.#set(event[1], +event[2], 1, (hooks) => hooks[event[2] ? "onKeyDown" : "onKeyUp"]?.(event[1]));
        break;
      case "pad": {
        const [, player, button, value] = event;
        const hook = value >= DOWN_FROM ? "onButtonDown" : "onButtonUp";
        this.#set(button, value, player, (hooks) => hooks[hook]?.(button, player));
        break;
      }
      case "pointer": {
        const [, id, x, y, dx = 0, dy = 0] = event;
        Object.assign(pointer, { x, y, dx: pointer.dx + dx, dy: pointer.dy + dy });
        if (this.touches.has(id)) this.touches.set(id, { id, x, y });
        if (dx || dy) this.happened.emit((hooks) => hooks.onPointerMove?.({ id, x, y }));
        break;
      }
      case "button":
        this.#setButton(event[1], event[2], event[3]);
        break;
      case "wheel":
        pointer.wheel += event[1];
        for (const value of [1, 0]) this.#set(event[1] < 0 ? "WheelUp" : "WheelDown", value);
        this.happened.emit((hooks) => hooks.onWheel?.(event[1]));
        break;
      case "lock":
        pointer.locked = event[1];
        break;
      case "view":
        Object.assign(this.viewport, { width: event[1], height: event[2], pixels: event[3] ?? event[2] });
        break;
      case "blur":
        for (const id of this.touches.keys()) this.#setButton(id, "MouseLeft", false);
        for (const key of this.controls.keys()) {
          if (typeof key !== "string") continue;
          if (key.startsWith("Mouse")) this.#setButton(0, key as MouseButton, false);
          else if (key.startsWith("Pad")) this.#receive(["pad", Number(key.at(-1)), key.slice(0, -1), 0]);
          else this.#receive(["key", key, false]);
        }
    }
  }
}

export const Input: Feature<InputService> = (game) => new InputService(game);
