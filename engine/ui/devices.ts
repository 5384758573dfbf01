// Works the controls from device events. What the UI takes never reaches the game, so that a click on Pause is no shot.

import type { OutsideEvent } from "../core/outside.ts";
import { lerp } from "../core/scalar.ts";
import type { DeviceEvent } from "../input/hooks.ts";
import { DOWN_FROM, Input, type InputService } from "../input/input.ts";
import { type Box, contains } from "./boxes.ts";
import { type Direction, neighbourOf } from "./focus.ts";
import type { TextEvent } from "./hooks.ts";
import { spell } from "./spelling.ts";
import type { UiService } from "./ui.ts";

const DIRECTION = /^(?:Arrow|Pad|PadLeftStick)(Left|Right|Up|Down)$/;
const CONFIRM = /^(Enter|NumpadEnter|Space|PadA)$/;
/** In ticks, for a direction that is held. */
const REPEAT_AFTER = 24;
const REPEAT_EVERY = 5;
const FREE_SLIDER_STEPS = 20;

export class UiDevices {
  /** Where the mouse is. Only drawing reads it, so it is not state. */
  mouse: [x: number, y: number] | undefined;
  readonly #input: InputService;

  constructor(private readonly ui: UiService) {
    const { game } = ui;
    this.#input = game.use(Input);
    this.#input.interceptWith((event) => this.#takes(event));
    game.outside.delivering.on(() => ui.settle());
    game.tasks.add({ name: "UI", phase: "Input", run: () => this.#repeat() });
  }

  #takes(outside: OutsideEvent): boolean {
    const { ui } = this;
    const event = outside as DeviceEvent | TextEvent;
    switch (event[0]) {
      case "pointer":
        this.mouse = event[1] ? undefined : [event[2], event[3]];
        this.#move(event[1], event[2], event[3]);
        return false;
      case "button":
        return event[2] === "MouseLeft" && (event[3] ? this.#grab(event[1]) : this.#letGo(event[1]));
      case "key":
        return this.#setKey(event[1], 1, event[2]);
      case "pad":
        return this.#setKey(event[2], event[1], event[3] >= DOWN_FROM);
      case "text": {
        const box = ui.boxes.of(ui.focused);
        if (box) ui.type(box, `${event[1]}`, event[2], event[3]);
        return true;
      }
      case "blur":
        ui.state.grabs.clear();
        ui.state.held.clear();
    }
    return false;
  }

  #grab(id: number): boolean {
    const { ui } = this;
    const { x, y, locked } = this.#input.pointer;
    if (locked) return false;
    ui.arrange();
    const box = ui.controlAt(x, y);
    ui.state.showsFocus = false;
    // Outside a menu a click leaves no focus behind, or the next Space would press the button again.
    if (box || !ui.state.menu) ui.focused = box && (ui.state.menu || box.textBox) ? box.entity : null;
    if (!box) return ui.state.menu !== null;
    ui.state.grabs.set(id, { control: box.entity, isOver: true });
    this.#move(id, x, y);
    return true;
  }

  #move(id: number, x: number, y: number): void {
    const grab = this.ui.state.grabs.get(id);
    const box = this.ui.boxes.of(grab?.control);
    if (!grab || !box) return;
    this.ui.arrange();
    const { rect, slider } = box;
    grab.isOver = contains(rect, x, y);
    // The knob is as wide as the slider is high, and stays inside it.
    const share = (x - rect.x - rect.height / 2) / Math.max(1, rect.width - rect.height);
    if (slider && !slider.disabled) this.ui.slide(box, lerp(slider.min, slider.max, share));
  }

  #letGo(id: number): boolean {
    const { ui } = this;
    const grab = ui.state.grabs.get(id);
    ui.state.grabs.delete(id);
    const box = ui.boxes.of(grab?.control);
    if (grab?.isOver && box?.button && ui.controls().includes(box))
      ui.announce("onPress", box.entity, box.button.event);
    return false;
  }

  #setKey(key: string, player: number, isDown: boolean): boolean {
    const { held } = this.ui.state;
    const name = `${key} ${player}`;
    if (!isDown) held.delete(name);
    // A stick reports again and again while it is down.
    if (!isDown || held.has(name) || this.#input.holds(key, player)) return held.has(name);
    const taken = this.#press(key);
    if (taken) held.set(name, { since: this.ui.game.tick, pressed: taken === true ? undefined : taken.entity });
    return Boolean(taken);
  }

  /** Returns the button that it pressed, or else whether it was used. */
  #press(key: string): Box | boolean {
    const { ui } = this;
    const focus = ui.boxes.of(ui.focused);
    const direction = DIRECTION.exec(key)?.[1] as Direction | undefined;
    if (direction) return this.#steer(direction, key);
    if (key === "Tab") return this.#tab();
    if (focus?.textBox && this.#typeKey(focus, key)) return true;
    const box =
      focus?.button && CONFIRM.test(key)
        ? focus
        : ui.controls().findLast(({ button }) => button?.shortcuts.includes(key));
    if (box?.button) ui.announce("onPress", box.entity, box.button.event);
    else if (focus && !ui.state.menu && /^(Escape|PadB)$/.test(key)) ui.focused = null;
    return box ?? false;
  }

  #typeKey({ entity, text, textBox }: Box, key: string): boolean {
    const { ui } = this;
    const { state } = ui;
    if (key === "PadB" && state.isSpelling) state.isSpelling = false;
    else if (key === "PadA" && !state.isSpelling) state.isSpelling = true;
    else if (key !== "Space" && CONFIRM.test(key)) {
      state.isSpelling = false;
      if (!state.menu) ui.focused = null;
      ui.announce("onSubmit", entity, textBox?.event ?? "", text?.text);
    } else return !/^(Pad|Escape|Shift)/.test(key);
    return true;
  }

  #tab(): boolean {
    const { ui } = this;
    const controls = ui.controls();
    if (controls.length === 0) return false;
    const at = controls.findIndex(({ entity }) => entity === ui.focused);
    const isBack = this.#input.holds("ShiftLeft") || this.#input.holds("ShiftRight");
    ui.focused = controls.at(isBack ? Math.max(at, 0) - 1 : (at + 1) % controls.length)?.entity ?? null;
    ui.state.showsFocus = true;
    return true;
  }

  #steer(direction: Direction, key: string): boolean {
    const { ui } = this;
    const focus = ui.boxes.of(ui.focused);
    if (!focus) {
      // During play, directions belong to the game. Only a d-pad that the game has no use for reaches for the UI.
      const isBound = this.#input.map.some(({ controls, negative }) => [...controls, ...negative].includes(key));
      return (ui.game.paused || (key === `Pad${direction}` && !isBound)) && this.#tab();
    }
    const { slider, text } = focus;
    const sideways = direction === "Left" ? -1 : direction === "Right" ? 1 : 0;
    ui.state.showsFocus = true;
    if (ui.state.isSpelling) ui.type(focus, spell(text?.text ?? "", direction));
    else if (slider && sideways) {
      const range = slider.max - slider.min;
      ui.slide(focus, slider.value + sideways * (slider.step * Math.sign(range) || range / FREE_SLIDER_STEPS));
    } else if (!(focus.textBox && sideways && key.startsWith("Arrow"))) {
      ui.arrange();
      ui.focused = neighbourOf(focus, direction, ui.controls()).entity;
    }
    return true;
  }

  #repeat(): void {
    const { ui } = this;
    for (const [name, { since }] of ui.state.held) {
      const [key] = name.split(" ");
      const late = ui.game.tick - since - REPEAT_AFTER;
      if (ui.focused && late >= 0 && late % REPEAT_EVERY === 0 && DIRECTION.test(key)) this.#press(key);
    }
  }
}
