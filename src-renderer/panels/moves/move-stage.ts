import { OrthographicCamera } from "three";
import type { AssetEntry, AssetRef } from "../../../engine/core/assets.ts";
import type { Entity } from "../../../engine/core/entity.ts";
import type { FighterDefinition } from "../../../engine/fighting/definition.ts";
import { showMove } from "../../../engine/fighting/look.ts";
import { createGl } from "../../../engine/render/create-gl.ts";
import { Renderer } from "../../../engine/render/renderer.ts";
import { addEntities } from "../../../engine/scene/load.ts";
import { catalog } from "../../state/assets.ts";
import { BACKDROP, studioGame } from "../assets/preview/stage.ts";
import type { Figure, Moment } from "./rehearsal.ts";

/** What the picture covers, in millimetres from the fighter's feet, and its size in CSS pixels. */
export interface Sight {
  left: number;
  top: number;
  /** Pixels to a millimetre. */
  scale: number;
  width: number;
  height: number;
}

interface Puppet {
  source: AssetEntry;
  turn: number;
  holder: Entity;
  look: Entity;
}

const METRES = 0.001;
const DEPTH = 50;

/** Draws a moment from the side, with the game's own posing. Its game never ticks. */
export class MoveStage {
  readonly canvas = document.createElement("canvas");
  readonly #game = studioGame();
  readonly #renderer = new Renderer(this.#game, createGl(this.canvas));
  readonly #camera = new OrthographicCamera(0, 1, 1, 0, -DEPTH, DEPTH);
  #puppets: (Puppet | undefined)[] = [];
  #shown: [FighterDefinition, Moment, Sight] | undefined;
  #count = 0;
  #request = 0;

  constructor() {
    this.#game.resources.changed.on(() => this.#redraw());
    catalog.changed.on((ids) => {
      // A look may hold other prefabs and models, which change or finish importing by themselves.
      if (ids.some((id) => ["prefab", "model"].includes(catalog.find(id)?.kind ?? ""))) this.#keep([]);
      this.#redraw();
    });
  }

  show(definition: FighterDefinition, moment: Moment, sight: Sight): void {
    this.#shown = [definition, moment, sight];
    this.#redraw();
  }

  clear(): void {
    this.#shown = undefined;
    this.#keep([]);
    this.#renderer.prepare();
  }

  #redraw(): void {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#shown && this.#draw(...this.#shown));
  }

  #keep(puppets: (Puppet | undefined)[]): void {
    for (const old of this.#puppets) if (old && !puppets.includes(old)) old.holder.destroy();
    this.#puppets = puppets;
    this.#game.world.settle();
  }

  #puppet(place: number, ref: AssetRef | null, turn: number): Puppet | undefined {
    const [source, old] = [catalog.find(ref), this.#puppets[place]];
    if (!source?.data) return undefined;
    if (old?.source === source && old.turn === turn) return old;
    const [holder, turned, look] = ["holder", "turned", "look"].map((part) => `${part} ${++this.#count}`);
    addEntities(this.#game, [
      [holder, {}],
      [turned, { parent: holder, components: { transform: { rotation: [0, turn, 0] } } }],
      [look, { parent: turned, prefab: { asset: source.id } }],
    ]);
    const { world } = this.#game;
    return { source, turn, holder: world.byId(holder) as Entity, look: world.byId(look) as Entity };
  }

  #draw(definition: FighterDefinition, { fighter, dummy, projectiles }: Moment, sight: Sight): void {
    const figures: (Figure | undefined)[] = [fighter, dummy, ...projectiles];
    this.#keep(
      figures.map((figure, place) =>
        figure?.move.kind === "projectile"
          ? this.#puppet(place, figure.move.look, 0)
          : figure && this.#puppet(place, definition.look, definition.turn),
      ),
    );
    for (const [place, figure] of figures.entries()) {
      const puppet = this.#puppets[place];
      if (!figure || !puppet) continue;
      const { position, scale } = puppet.holder.transform;
      // The dummy stands behind, and projectiles fly in front.
      position.set((figure.x - fighter.x) * METRES, (figure.y - fighter.y) * METRES, [0, -2][place] ?? 2);
      scale.x = figure.facing;
      showMove(puppet.look, figure.move, figure.frame);
    }
    const { left, top, scale, width, height } = sight;
    const { gl } = this.#renderer;
    const [wide, high] = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (this.canvas.width !== wide || this.canvas.height !== high) gl.setSize(wide, high, false);
    Object.assign(this.#camera, {
      left: left * METRES,
      right: (left + width / scale) * METRES,
      top: top * METRES,
      bottom: (top - height / scale) * METRES,
    });
    this.#camera.updateProjectionMatrix();
    this.#renderer.draw(this.#camera, { background: BACKDROP });
  }
}
