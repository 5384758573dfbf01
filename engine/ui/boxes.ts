import type { Entity } from "../core/entity.ts";
import type { Values } from "../core/field.ts";
import type { Game } from "../core/game.ts";
import type { Rows } from "../core/slot-rows.ts";
import type { Store } from "../core/store.ts";
import { ROOT } from "../core/tree.ts";
import type * as fields from "./fields.ts";

/** The UI components of one entity. */
export interface Parts {
  element: Values<typeof fields.elementFields>;
  layout?: Values<typeof fields.layoutFields>;
  text?: Values<typeof fields.textFields>;
  image?: Values<typeof fields.imageFields>;
  nineSlice?: Values<typeof fields.nineSliceFields>;
  button?: Values<typeof fields.buttonFields>;
  bar?: Values<typeof fields.barFields>;
  slider?: Values<typeof fields.sliderFields>;
  textBox?: Values<typeof fields.textBoxFields>;
}

export type Stores = {
  [Part in keyof Parts]-?: Pick<Store, "changed"> & { rows: Rows<NonNullable<Parts[Part]>> };
};

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An element that shows, and where the latest layout put it. It is a cache, never state. */
export interface Box extends Parts {
  readonly entity: Entity;
  readonly parent: Box | undefined;
  readonly children: Box[];
  /** Its top left and its size, by axis, before any `scale`. */
  readonly at: number[];
  readonly size: number[];
  /** Which line of a wrapping row it is on. */
  line: number;
  /** Where it is seen, and its scale and opacity with its ancestors'. */
  readonly rect: Rect;
  scale: number;
  opacity: number;
}

export function contains({ x, y, width, height }: Rect, pointX: number, pointY: number): boolean {
  return pointX >= x && pointX < x + width && pointY >= y && pointY < y + height;
}

/** The active elements as a tree. Entities in between that are no elements are passed over. */
export class Boxes {
  /** Whether anything has changed since its user cleared this. */
  hasChanged = true;
  #all: Box[] | undefined;
  #shows = (entity: Entity): boolean => entity.active;
  readonly #byEntity = new Map<Entity, Box>();

  constructor(
    private readonly game: Game,
    private readonly stores: Stores,
  ) {
    const forget = (): void => {
      this.#all = undefined;
      this.hasChanged = true;
    };
    for (const [part, { rows, changed }] of Object.entries(stores)) {
      changed.on((entity) => {
        this.hasChanged = true;
        if (
          this.#byEntity.get(entity)?.[part as keyof Parts] !== (this.#shows(entity) ? rows.get(entity) : undefined)
        ) {
          forget();
        }
      });
    }
    game.restored.on(forget);
    game.world.reparented.on(forget);
    game.disposed.on(game.resources.catalog.changed.on(forget));
  }

  /** In drawing order: parents first, and then as the Hierarchy lists them. */
  get all(): readonly Box[] {
    return this.#all ?? this.#build();
  }

  /** For the editor, which hides some active elements and reveals some that are switched off. */
  showOnly(shows: (entity: Entity) => boolean): void {
    this.#shows = shows;
    this.#all = undefined;
    this.hasChanged = true;
  }

  of(entity: Entity | null | undefined): Box | undefined {
    if (!this.#all) this.#build();
    return entity ? this.#byEntity.get(entity) : undefined;
  }

  #build(): Box[] {
    const { world } = this.game;
    const { stores } = this;
    const all: Box[] = [];
    const slots = new Set<number>();
    for (const entity of stores.element.rows.keys()) if (this.#shows(entity)) slots.add(entity.slot);
    this.#byEntity.clear();
    for (let slot = ROOT; all.length < slots.size; ) {
      slot = world.transforms.after(slot, ROOT);
      if (!slots.has(slot)) continue;
      const entity = world.at(slot) as Entity;
      let parent: Box | undefined;
      for (let above = entity.parent; above && !parent; above = above.parent) parent = this.#byEntity.get(above);
      const rect = { x: 0, y: 0, width: 0, height: 0 };
      const place = { entity, parent, children: [], at: [0, 0], size: [0, 0], line: 0, rect, scale: 1, opacity: 1 };
      const box = place as unknown as Box & Record<string, unknown>;
      for (const part in stores) box[part] = stores[part as keyof Parts].rows.get(entity);
      parent?.children.push(box);
      all.push(box);
      this.#byEntity.set(entity, box);
    }
    this.#all = all;
    return all;
  }
}
