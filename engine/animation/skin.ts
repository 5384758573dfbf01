import { defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import type { Game } from "../core/game.ts";
import { Deforming } from "../render/deformer.ts";
import { Mesh } from "../render/mesh.ts";
import type { MeshLayout } from "../render/mesh-format.ts";
import { flavorOf, PoseDeformer } from "./pose-deformer.ts";

export function Posing(game: Game): void {
  const [skins, morphs] = [game.store(Skin), game.store(Morph)];
  const isPosed = (entity: Entity): boolean => skins.rows.has(entity) || morphs.rows.has(entity);
  /** The entities that were last put in a batch with a deformer. */
  const batched = new WeakSet<Entity>();
  const shown = new WeakSet<Entity>();
  /** A newcomer stays unseen until its clip has loaded, which is better than the pose that it was bound in. */
  const isWithheld = (entity: Entity): boolean => {
    if (shown.has(entity)) return false;
    if (game.tick > 0 && game.use(Deforming).awaitsPose?.(entity)) return true;
    shown.add(entity);
    return false;
  };
  game.use(Deforming).deformerFor = (entity) => {
    batched[isPosed(entity) ? "add" : "delete"](entity);
    return isPosed(entity) ? () => new PoseDeformer(game.world, skins.rows, morphs.rows, isWithheld) : undefined;
  };
  game.use(Deforming).flavors = () => {
    const layouts = game.resources.catalog.entries.flatMap(({ kind, data }) =>
      kind === "mesh" && data ? (data as MeshLayout) : [],
    );
    return [...new Set(layouts.map(({ attributes, morphs }) => flavorOf(attributes, morphs)))].filter(Boolean);
  };
  const onChange = (entity: Entity): void => {
    if (isPosed(entity) !== batched.has(entity)) game.store(Mesh).changed.emit(entity);
  };
  skins.changed.on(onChange);
  morphs.changed.on(onChange);
}

export const Skin = defineComponent(
  "skin",
  { bones: field.list(field.entity(), { help: "In the order that the mesh was bound to them." }) },
  { help: "Bends an imported mesh to follow its bones.", feature: Posing },
);

export const Morph = defineComponent(
  "morph",
  { weights: field.data<Record<string, number>>({ default: {}, help: "From 0 to 1, by the morph's name." }) },
  { help: "Mixes an imported mesh's shapes, such as a smile or a blink.", feature: Posing },
);
