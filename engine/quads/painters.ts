import type { Box3 } from "three";
import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import { Camera, mainCamera } from "../render/camera.ts";
import { type Drawer, Drawers } from "../render/drawers.ts";
import type { Pass, Presorted } from "../render/pass.ts";
import type { Renderer } from "../render/renderer.ts";
import { DrawOrder } from "./draw-order.ts";
import { Quads } from "./quads.ts";

/** What may be flat on one entity, from back to front. */
const LAYERS = ["tilemap", "sprite", "canvas", "text"] as const;

/** The entities that a painter has something for. Delete a slot as soon as its entity is destroyed. */
export interface Shown {
  add(slot: number): void;
  delete(slot: number): void;
  clear(): void;
}

/** Draws one kind of flat thing in the world, in one order with all other kinds. It only reads the simulation. */
export interface Painter {
  /** Once a frame, before any pass. */
  prepare?(): void;
  /** Adds the quads of `slots[from]` up to but without `slots[to]`. The pass is of colour or of ids. */
  paint(pass: Pass, quads: Quads, slots: Int32Array, from: number, to: number): void;
  boundsOf?(entity: Entity): Box3 | undefined;
  dispose(): void;
}

type PainterFactories = Partial<Record<(typeof LAYERS)[number], (renderer: Renderer, shown: Shown) => Painter>>;

class FlatDrawer implements Drawer, Presorted {
  readonly #painters: (Painter | undefined)[] = [];
  readonly #order: DrawOrder;
  readonly #quads: Quads;
  #byHeight = false;
  #next = 0;

  constructor(
    private readonly renderer: Renderer,
    private readonly factories: PainterFactories,
  ) {
    this.#order = new DrawOrder(renderer.game.world.transforms);
    this.#quads = new Quads(renderer);
  }

  prepare(): void {
    const { renderer } = this;
    const order = this.#order;
    for (const [at, layer] of LAYERS.entries()) {
      this.#painters[at] ??= this.factories[layer]?.(renderer, {
        add: (slot) => order.show(slot, 1 << at),
        delete: (slot) => order.hide(slot, 1 << at),
        clear() {
          for (let slot = 0; slot < order.masks.length; slot++) order.hide(slot, 1 << at);
        },
      });
      this.#painters[at]?.prepare?.();
    }
    this.#byHeight = mainCamera(renderer.game)?.get(Camera).sorting === "y";
  }

  collect(pass: Pass): void {
    if (pass.kind === "depth") return;
    const view = pass.camera.matrixWorldInverse.elements;
    this.#order.update(view[2], view[6], view[10], this.#byHeight, 1 << LAYERS.indexOf("tilemap"));
    this.#quads.begin(pass.objects, pass.kind, pass.isRawSrgb);
    this.#next = 0;
    pass.presorted = this;
  }

  hasUpTo(depth: number): boolean {
    const { slots, depths, count } = this.#order;
    return this.#next < count && depths[slots[this.#next]] <= depth;
  }

  drawUpTo(pass: Pass, depth: number): void {
    const { slots, masks } = this.#order;
    const end = this.#order.endOf(depth, this.#next);
    const { accepts } = pass;
    for (let from = this.#next, to = from + 1; from < end; from = to++) {
      if (accepts && !accepts(slots[from])) continue;
      const mask = masks[slots[from]];
      // Neighbours that have the same one painter go to it together.
      if (!accepts && (mask & (mask - 1)) === 0) while (to < end && masks[slots[to]] === mask) to++;
      for (let at = 0; mask >> at; at++) {
        if ((mask >> at) & 1) this.#painters[at]?.paint(pass, this.#quads, slots, from, to);
      }
    }
    this.#next = end;
    if (depth === Infinity) this.#quads.end();
    else this.#quads.split();
  }

  boundsOf(entity: Entity): Box3 | undefined {
    const [first, ...rest] = this.#painters.flatMap((painter) => painter?.boundsOf?.(entity) ?? []);
    return rest.reduce((all, box) => all.union(box), first?.clone());
  }

  dispose(): void {
    for (const part of [...this.#painters, this.#quads]) part?.dispose();
  }
}

/** A feature that draws flat things in the world sets its factory here: `game.use(Painters).sprite = …`. */
export const Painters: Feature<PainterFactories> = (game) => {
  const factories: PainterFactories = {};
  game.use(Drawers).push((renderer) => new FlatDrawer(renderer, factories));
  return factories;
};
