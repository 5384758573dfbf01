import type { Catalog } from "../../engine/core/assets.ts";
import { isPlain, type Plain, runningValues } from "../../engine/core/values.ts";
import type { Report } from "../../engine/document/check.ts";
import type { JsonPath } from "../../engine/document/json.ts";
import { suggest } from "../../engine/document/nearest.ts";
import { framesOf } from "../../engine/render/sheet.ts";
import { type StoredRows, TileGrid } from "../../engine/tilemap/tile-grid.ts";
import { Tilemap } from "../../engine/tilemap/tilemap.ts";

/** Rows that cannot be read, and terrains that the tileset lacks. */
export function checkTiles(values: Plain | null | undefined, at: JsonPath, catalog: Catalog, report: Report): void {
  if (!values?.rows) return;
  const { rows } = values;
  if (!isPlain(rows)) {
    report("error", [...at, "rows"], '"rows" must be an object such as { "y=2": "@0 5 5 7" }.');
    return;
  }
  const tileset = catalog.find(runningValues(Tilemap.fields, values).tileset);
  const known = tileset && (framesOf(catalog, { asset: tileset.id }).tileset?.terrains ?? []).map(({ name }) => name);
  const grid = new TileGrid();
  for (const key in rows) {
    const where = [...at, "rows", key];
    const named = grid.terrains.length;
    for (const fault of grid.follow({ [key]: rows[key] } as StoredRows)) report("error", where, fault);
    for (const name of grid.terrains.slice(named)) {
      if (!known || known.includes(name)) continue;
      const advice = known.length > 0 ? ` ${suggest(name, known)}` : "";
      report("warning", where, `${tileset.path} has no terrain "${name}".${advice}`);
    }
  }
}
