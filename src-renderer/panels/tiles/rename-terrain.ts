// Cells store a terrain's name, so a new name has to reach every layer that is painted with it.

import { isEqual } from "../../../engine/core/equal.ts";
import { isPlain, runningValues } from "../../../engine/core/values.ts";
import { ownerOf, setField } from "../../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { Expansion } from "../../../engine/document/expansion.ts";
import { TERRAIN_NAME } from "../../../engine/tilemap/row.ts";
import { Tilemap } from "../../../engine/tilemap/tilemap.ts";
import type { Terrain } from "../../../engine/tilemap/tileset.ts";
import { catalog } from "../../state/assets.ts";
import { openEntities } from "../../state/documents.ts";
import { inOneStep } from "../../state/history.ts";
import { setImportSettings } from "../../state/import-settings.ts";
import { logProblem, notify } from "../../state/messages.ts";
import type { RecordDocument } from "../../state/record-document.ts";
import { filePathOf } from "../assets/folder.ts";
import { usersOf } from "../assets/usage.ts";
import { useBrush } from "./layers.ts";

/** The scenes and prefabs that use the image, themselves or through a prefab. */
function documentsUsing(image: string): string[] {
  const found = new Set([image]);
  for (const used of found) {
    for (const path of usersOf((other) => other === used)) {
      if (["scene", "prefab"].includes(catalog.find(path)?.kind ?? "")) found.add(path);
    }
  }
  return [...found].slice(1);
}

function renameCells(document: RecordDocument<EntityRecord>, image: string, from: string, to: string): void {
  const expansion = new Expansion(catalog, logProblem);
  expansion.apply([...document.records].map(([id, after]) => ({ id, after })));
  const renamed = (row: unknown): unknown =>
    typeof row === "string" ? row.replace(/[^\s*]+/g, (word) => (word === from ? to : word)) : row;
  document.edit("", (draft) => {
    for (const [id, { components }] of expansion.records) {
      if (!components?.tilemap) continue;
      const owner = ownerOf(document.records, id);
      const record = document.records.get(owner);
      const rows = (owner === id ? record : record?.overrides?.[id.slice(owner.length + 1)])?.components?.tilemap?.rows;
      const tileset = catalog.find(runningValues(Tilemap.fields, components.tilemap).tileset);
      if (!isPlain(rows) || !tileset || filePathOf(tileset.path) !== image) continue;
      const changed = Object.fromEntries(Object.entries(rows).map(([key, row]) => [key, renamed(row)]));
      if (!isEqual(changed, rows)) setField(draft, id, Tilemap, "rows", changed);
    }
  });
}

/** One undo step, which leaves each document that it changes unsaved in a tab. */
export async function renameTerrain(
  image: string,
  terrains: readonly Terrain[],
  from: string,
  to: string,
): Promise<void> {
  if (to === from) return;
  if (!TERRAIN_NAME.test(to)) return notify("A terrain's name is one word that starts with a letter.", "warning");
  if (terrains.some(({ name }) => name === to)) return notify(`There is a terrain "${to}" already.`, "warning");
  const documents = await Promise.all(documentsUsing(image).map((path) => openEntities(path)));
  inOneStep("Rename Terrain", () => {
    const changed = terrains.map((each) => (each.name === from ? { ...each, name: to } : each));
    setImportSettings("", { [image]: { terrains: changed } });
    for (const document of documents) renameCells(document, image, from, to);
  });
  useBrush.setState({ stamp: [[to]] });
}
