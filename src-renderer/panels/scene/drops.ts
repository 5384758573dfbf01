// What happens to an asset that is dropped on the Scene view or on a row of the Hierarchy.

import { Animator } from "../../../engine/animation/animator.ts";
import { SoundSource } from "../../../engine/audio/sound-source.ts";
import type { AssetKind, AssetRef } from "../../../engine/core/assets.ts";
import type { Entity } from "../../../engine/core/entity.ts";
import { isEqual } from "../../../engine/core/equal.ts";
import type { Fields } from "../../../engine/core/field.ts";
import { TransformComponent } from "../../../engine/core/transform-component.ts";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import type { Triple } from "../../../engine/core/vector.ts";
import { addScript, ownerOf, setField } from "../../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import type { Draft } from "../../../engine/document/records.ts";
import { figureOf } from "../../../engine/physics/fit.ts";
import { materialFields } from "../../../engine/render/material-file.ts";
import { Material, Mesh } from "../../../engine/render/mesh.ts";
import type { Bounds } from "../../../engine/render/mesh-format.ts";
import { DEFAULT_PROGRAM } from "../../../engine/shader/builtin-programs.ts";
import type { LinkedProgram } from "../../../engine/shader/link.ts";
import { Sprite } from "../../../engine/sprite/sprite.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { assetName, catalog, refTo, useAssets } from "../../state/assets.ts";
import { inOneStep } from "../../state/history.ts";
import { notify } from "../../state/messages.ts";
import { tidyTriple } from "../../state/placement.ts";
import { useScene } from "../../state/scene.ts";
import { createEntity, editScene, shownRecords } from "../../state/scene-actions.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { filePathOf } from "../assets/folder.ts";

export interface DropSpot {
  /** What it was dropped on. */
  entity?: Entity;
  /** Where it was dropped, in the Scene view. */
  point?: Triple;
  /** Whether a new entity's underside goes there, and not its origin. */
  rests?: boolean;
  /** The id that a new entity goes under, in the Hierarchy. */
  parent?: string;
}

type Drop = (entry: LibraryEntry, spot: DropSpot) => void;

/** How far a new entity reaches below its origin. A model's own figure allows for its skins. */
function depthOf(entry: LibraryEntry, entity: Entity): number {
  const info = useAssets.getState().files.get(entry.path)?.info as { bounds?: Bounds } | undefined;
  const bounds = (entry.kind === "model" && info?.bounds) || figureOf(entity);
  return -(bounds?.min[1] ?? 0);
}

function create(entry: LibraryEntry, { parent, point, rests }: DropSpot, record: EntityRecord): void {
  const name = assetName(entry.path);
  inOneStep(`Add ${name}`, () => {
    createEntity({ name, parent, ...record });
    const entity = useScene.getState().scene?.game.world.byId(useSelection.getState().entities[0]);
    if (!point || !entity) return;
    const [x, y, z] = point;
    const position = tidyTriple([x, y + (rests ? depthOf(entry, entity) : 0), z], [0, 0, 0], 3);
    // Where the entity was made, and not in a running game or a recorded clip.
    useScene
      .getState()
      .scene?.document.edit("Place", (draft) => setField(draft, entity.id, TransformComponent, "position", position));
  });
}

function dress(label: string, entities: readonly Entity[], values: Plain): void {
  editScene(label, (draft) => {
    for (const { id } of entities) {
      const worn: Plain = shownRecords.get(id)?.components?.material ?? {};
      for (const [name, value] of Object.entries(values)) {
        // In an instance, even an unchanged value would be listed as an override.
        if (!isEqual(worn[name] ?? (Material.fields as Fields)[name].default, value))
          setField(draft, id, Material, name, value);
      }
    }
  });
}

/** Edits and selects what a first click there would select, which on an instance's part is the instance. */
function editWhole(
  label: string,
  entry: LibraryEntry,
  { entity, parent }: DropSpot,
  edit: (draft: Draft<EntityRecord>, id: string, record: EntityRecord) => void,
): void {
  const { scene } = useScene.getState();
  const id = scene && entity && (parent ?? ownerOf(scene.document.records, entity.id));
  const record = id && scene?.records.get(id);
  if (!record) notify("Drop it on an entity.");
  else {
    editScene(label, (draft) => edit(draft, id, record));
    selectEntities([id]);
    // Its section may be far down the Inspector.
    notify(`"${record.name ?? id}" now has ${assetName(entry.path)}.`);
  }
}

/** For this entity alone, since others may share its material. */
function applyImage(entry: LibraryEntry, entity: Entity): void {
  const stored = useScene.getState().scene?.records.get(entity.id)?.components?.material;
  const { material, uniforms } = runningValues(Material.fields, stored);
  const { program } = runningValues(materialFields, catalog.find(material)?.data as Plain);
  const offered = (catalog.find(program ?? DEFAULT_PROGRAM)?.data as LinkedProgram | undefined)?.uniforms ?? [];
  const sampler = offered.find(
    ({ type, length, hidden, blank }) => type === "sampler2D" && !length && !hidden && blank !== "normal",
  );
  if (sampler) dress("Apply Image", [entity], { uniforms: { ...uniforms, [sampler.name]: refTo(entry) } });
  else notify(`The shader of "${entity.name}" has no texture to set.`, "warning");
  selectEntities([entity.id]);
}

/** What a model's mesh wears in the model. */
function materialOf(mesh: LibraryEntry): Plain {
  const model = catalog.find(filePathOf(mesh.path))?.data as { entities?: Record<string, EntityRecord> } | undefined;
  const shows = ({ components }: EntityRecord): boolean => catalog.find(components?.mesh?.mesh as AssetRef) === mesh;
  return Object.values(model?.entities ?? {}).find(shows)?.components?.material ?? {};
}

const place: Drop = (entry, spot) => create(entry, spot, { prefab: refTo(entry) });
const addSprite: Drop = (entry, spot) =>
  create(entry, spot, { components: { [Sprite.name]: { image: refTo(entry) } } });

const DROPS: Partial<Record<AssetKind, Drop>> = {
  model: place,
  prefab: place,
  mesh: (entry, spot) =>
    create(entry, spot, { components: { mesh: { mesh: refTo(entry) }, material: materialOf(entry) } }),
  sound: (entry, spot) => create(entry, spot, { components: { [SoundSource.name]: { sound: refTo(entry) } } }),
  fighter: (entry, spot) => create(entry, spot, { components: { fighter: { fighter: refTo(entry) } } }),
  sheet: addSprite,
  image: (entry, spot) => (spot.entity?.has(Mesh) ? applyImage(entry, spot.entity) : addSprite(entry, spot)),
  material(entry, { entity }) {
    const isDrawn = (each: Entity): boolean =>
      Boolean(shownRecords.get(each.id)) && (each.has(Mesh) || each.has(Sprite));
    const drawn = entity?.game.world.subtree(entity).filter(isDrawn) ?? [];
    if (!entity || drawn.length === 0) return notify("Drop a material on a mesh, a model or a sprite.");
    dress("Apply Material", isDrawn(entity) ? [entity] : drawn, { material: refTo(entry), slots: [], uniforms: {} });
    selectEntities([entity.id]);
  },
  clip: (entry, spot) =>
    editWhole("Set Clip", entry, spot, (draft, id) => setField(draft, id, Animator, "clip", refTo(entry))),
  script: (entry, spot) =>
    editWhole("Add Script", entry, spot, (draft, id, record) => addScript(draft, id, record, refTo(entry))),
};

export const DROPPABLE = Object.keys(DROPS) as AssetKind[];

export function dropAsset(entry: LibraryEntry, spot: DropSpot): void {
  DROPS[entry.kind]?.(entry, spot);
}
