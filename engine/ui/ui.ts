import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import { clamp } from "../core/scalar.ts";
import { Input } from "../input/input.ts";
import { Events } from "../script/events.ts";
import { Scripts } from "../script/scripts.ts";
import { type Box, Boxes, contains, type Rect, type Stores } from "./boxes.ts";
import { isUsable, isWithin } from "./focus.ts";
import type { UiHooks } from "./hooks.ts";
import { layOut } from "./layout.ts";

/** The UI of a game: where its elements are, which has the focus, and what its controls do. */
export class UiService {
  /** @internal */
  readonly state = {
    focused: null as Entity | null,
    /** Whether the ring shows: not after a click or a touch. */
    showsFocus: true,
    /** The control that each pointer went down on. */
    grabs: new Map<number, { control: Entity; isOver: boolean }>(),
    /** The keys and pad buttons that the UI took and that are still down, with the tick of each press. */
    held: new Map<string, { since: number; pressed?: Entity }>(),
    /** Where the focus was in each menu that another has covered. */
    returns: new Map<Entity, Entity | null>(),
    menu: null as Entity | null,
    /** In the focused text box. */
    selection: [0, 0],
    isSpelling: false,
  };
  /** @internal */
  readonly boxes: Boxes;
  readonly #size = [0, 0];

  constructor(
    readonly game: Game,
    private readonly stores: Stores,
  ) {
    this.boxes = new Boxes(game, stores);
    game.state.track("ui", this.state);
  }

  /** The control that the keyboard and gamepad act on. */
  get focused(): Entity | null {
    return this.state.focused;
  }
  set focused(control: Entity | null) {
    if (control === this.state.focused) return;
    const end = `${this.boxes.of(control)?.text?.text ?? ""}`.length;
    Object.assign(this.state, { focused: control, selection: [end, end], isSpelling: false });
  }

  /** Where an element is on the screen, in UI pixels from the top left. Nothing while it is switched off. */
  rectOf(element: Entity): Rect | undefined {
    this.arrange();
    const box = this.boxes.of(element);
    return box && { ...box.rect };
  }

  /** Whether a finger, the mouse or a key is holding a button down. */
  isHeld(button: Entity): boolean {
    const { grabs, held } = this.state;
    for (const { control, isOver } of grabs.values()) if (control === button && isOver) return true;
    for (const { pressed } of held.values()) if (pressed === button) return true;
    return false;
  }

  /** @internal Lays out for a screen of this size, by default the one that the simulation knows. */
  arrange({ width, height }: { width: number; height: number } = this.game.use(Input).viewport): readonly Box[] {
    const { boxes } = this;
    const size = this.#size;
    if (boxes.hasChanged || size[0] !== width || size[1] !== height) {
      layOut(boxes.all, width, height, this.game.resources.catalog);
      size[0] = width;
      size[1] = height;
      boxes.hasChanged = false;
    }
    return boxes.all;
  }

  /** @internal The controls that take input now, in order. */
  controls(): Box[] {
    const menu = this.boxes.of(this.state.menu);
    return this.boxes.all.filter((box) => isUsable(box) && (!menu || isWithin(box, menu)));
  }

  /** @internal The topmost of `controls` at a point of the latest layout. */
  controlAt(x: number, y: number): Box | undefined {
    return this.controls().findLast(({ rect, opacity }) => opacity > 0 && contains(rect, x, y));
  }

  /** @internal Follows menus opening and closing, and takes the focus from a control that has gone. */
  settle(): void {
    const { state, boxes } = this;
    const menu = boxes.all.findLast(({ element }) => element.menu);
    const canFocus = (control: Entity | null | undefined): boolean => {
      const box = boxes.of(control);
      return box !== undefined && isUsable(box) && (!menu || isWithin(box, menu));
    };
    if ((menu?.entity ?? null) !== state.menu) {
      if (state.menu) state.returns.set(state.menu, state.focused);
      for (const covered of state.returns.keys()) if (!covered.active) state.returns.delete(covered);
      state.menu = menu?.entity ?? null;
      if (menu && !canFocus(state.focused)) this.focused = state.returns.get(menu.entity) ?? null;
    }
    if (!canFocus(state.focused)) this.focused = (menu && this.controls()[0]?.entity) ?? null;
  }

  /** @internal */
  slide({ entity, slider }: Box, to: number): void {
    if (!slider) return;
    const { min, max, step } = slider;
    const stepped = step > 0 ? min + Math.round((to - min) / step) * step : to;
    // Rounded, so that three steps of 0.1 are 0.3.
    const value = clamp(Number(stepped.toFixed(10)), Math.min(min, max), Math.max(min, max));
    if (value === slider.value) return;
    slider.value = value;
    this.stores.slider.changed.emit(entity);
    this.announce("onChange", entity, slider.event, value);
  }

  /** @internal */
  type({ entity, text, textBox }: Box, typed: string, from = typed.length, to = from): void {
    if (!text || !textBox) return;
    const kept = [...typed].slice(0, textBox.maxLength).join("");
    this.state.selection = [Math.min(from, kept.length), Math.min(to, kept.length)];
    if (kept === text.text) return;
    text.text = kept;
    this.stores.text.changed.emit(entity);
    this.announce("onChange", entity, "", kept);
  }

  /** @internal */
  announce(hook: keyof UiHooks, control: Entity, event: string, value?: number | string): void {
    const scripts = this.game.use(Scripts);
    const line: Entity[] = [];
    for (let entity: Entity | null = control; entity; entity = entity.parent) line.push(entity);
    scripts.startPending();
    for (const script of line.flatMap((entity) => scripts.of(entity))) {
      if (script.enabled) scripts.call(script, () => script[hook]?.(control, value as string));
    }
    if (event) this.game.use(Events).emit(event, value);
    this.settle();
  }
}
