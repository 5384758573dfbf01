// What happens to an asset that is dropped on the Scene view or on a row of the Hierarchy.

import type { AssetKind } from "../../../engine/core/assets.ts";
import type { Entity } from "../../../engine/core/entity.ts";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import type { Triple } from "../../../engine/core/vector.ts";
import { addScript, setField } from "../../../engine/document/entity-edits.ts";
import { materialFields } from "../../../engine/render/material-file.ts";
import { Material, Mesh } from "../../../engine/render/mesh.ts";
import { DEFAULT_PROGRAM } from "../../../engine/shader/builtin-programs.ts";
import type { LinkedProgram } from "../../../engine/shader/link.ts";
import { Sprite } from "../../../engine/sprite/sprite.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { assetName, catalog, refTo, useAssets } from "../../state/assets.ts";
import { notify } from "../../state/messages.ts";
import { useScene } from "../../state/scene.ts";
import { createEntity, editScene, placeAsset } from "../../state/scene-actions.ts";
import { selectEntities } from "../../state/selection.ts";

export interface DropSpot {
  /** What it was dropped on. */
  entity?: Entity;
  /** The point of the surface there, in the Scene view. */
  surface?: Triple;
  /** The id that a new entity goes under, in the Hierarchy. */
  parent?: string;
}

type Drop = (entry: LibraryEntry, spot: DropSpot) => void;

/** Where the origin goes for the underside to rest on the surface. */
function resting(entry: LibraryEntry, { surface }: DropSpot): Triple | undefined {
  type Measured = { bounds?: { min: Triple } } | undefined;
  const measured = (entry.kind === "mesh" ? entry.data : useAssets.getState().files.get(entry.path)?.info) as Measured;
  return surface && [surface[0], Number((surface[1] - (measured?.bounds?.min[1] ?? 0)).toFixed(3)) + 0, surface[2]];
}

function create(
  entry: LibraryEntry,
  { parent }: DropSpot,
  position: Triple | undefined,
  components: Record<string, Plain>,
): void {
  createEntity({
    name: assetName(entry.path),
    parent,
    components: { ...(position && { transform: { position } }), ...components },
  });
}

function dress(label: string, { id }: Entity, values: Plain): void {
  editScene(label, (draft) => {
    for (const [name, value] of Object.entries(values)) setField(draft, id, Material, name, value);
  });
  selectEntities([id]);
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
  if (sampler) dress("Apply Image", entity, { uniforms: { ...uniforms, [sampler.name]: refTo(entry) } });
  else notify(`The shader of "${entity.name}" has no texture to set.`, "warning");
}

const place: Drop = (entry, spot) => placeAsset(refTo(entry), resting(entry, spot), spot.parent);
const addSprite: Drop = (entry, spot) => create(entry, spot, spot.surface, { [Sprite.name]: { image: refTo(entry) } });

const DROPS: Partial<Record<AssetKind, Drop>> = {
  model: place,
  prefab: place,
  mesh: (entry, spot) => create(entry, spot, resting(entry, spot), { mesh: { mesh: refTo(entry) }, material: {} }),
  fighter: (entry, spot) => create(entry, spot, spot.surface, { fighter: { fighter: refTo(entry) } }),
  sheet: addSprite,
  image: (entry, spot) => (spot.entity?.has(Mesh) ? applyImage(entry, spot.entity) : addSprite(entry, spot)),
  material(entry, { entity }) {
    if (entity?.has(Mesh)) dress("Apply Material", entity, { material: refTo(entry), slots: [], uniforms: {} });
    else notify("Drop a material on a mesh.");
  },
  script(entry, { entity }) {
    const record = entity && useScene.getState().scene?.records.get(entity.id);
    if (!record) return notify("Drop a script on an entity.");
    editScene("Add Script", (draft) => addScript(draft, entity.id, record, refTo(entry)));
    selectEntities([entity.id]);
  },
};

export const DROPPABLE = Object.keys(DROPS) as AssetKind[];

export function dropAsset(entry: LibraryEntry, spot: DropSpot): void {
  DROPS[entry.kind]?.(entry, spot);
}
