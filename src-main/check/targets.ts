// Checks the values whose meaning lies in another file, which no single import can see.

import * as builtins from "../../engine/components.ts";
import type { AssetKind, Catalog } from "../../engine/core/assets.ts";
import type { ComponentType } from "../../engine/core/component.ts";
import { type Field, type Fields, field } from "../../engine/core/field.ts";
import { FileError, type Problem } from "../../engine/core/problem.ts";
import { isAssetRef, isEntityRef, isPlain, membersOf, type Plain } from "../../engine/core/values.ts";
import { checkFieldPath, checkValues, type Report } from "../../engine/document/check.ts";
import type { EntityRecord, Override } from "../../engine/document/entity-record.ts";
import { type Described, describedBy, scriptParts } from "../../engine/document/field-path.ts";
import { entityFormatOf } from "../../engine/document/format-of.ts";
import { type JsonPath, parseJson } from "../../engine/document/json.ts";
import { PrefabExpander } from "../../engine/document/prefab.ts";
import type { Records } from "../../engine/document/records.ts";
import { materialFields } from "../../engine/render/material-file.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { problemsOf } from "../library/importers/documents.ts";
import { scriptInfoOf } from "../library/importers/script.ts";
import type { LibraryFile } from "../library/types.ts";
import { decodeText } from "../project/files.ts";
import type { Overlay } from "../project/overlay.ts";
import { checkTiles } from "./tiles.ts";

interface Context {
  catalog: Catalog;
  report: Report;
  /** The components and scripts whose fields rules may name. */
  parts?: readonly Described[];
  hasEntity?(id: string): boolean;
  /** Elsewhere, the file's `uses` have told of missing assets. */
  reportsMissing?: boolean;
}

function checkTarget(described: Field, value: unknown, at: JsonPath, context: Context): void {
  const { catalog, report, hasEntity } = context;
  if (described.kind === "asset" && isAssetRef(value)) {
    const entry = catalog.find(value);
    if (entry && !described.accepts.includes(entry.kind)) {
      report("error", at, `"${at.at(-1)}" takes: ${described.accepts.join(", ")}. ${entry.path} is: ${entry.kind}.`);
    }
    if (!entry && context.reportsMissing)
      report("error", at, `It refers to ${value.path ?? value.asset}, which is missing.`);
  } else if (described.kind === "entity" && isEntityRef(value)) {
    if (hasEntity?.(value.entity) === false) report("error", at, `There is no entity "${value.entity}".`);
  } else if (described.kind === "string" && described.namesField && typeof value === "string") {
    checkFieldPath(value, context.parts ?? [], at, report);
  } else if (described.kind === "list" && Array.isArray(value)) {
    for (const [index, item] of value.entries()) checkTarget(described.item, item, [...at, index], context);
  } else if ((described.kind === "group" || described.kind === "choice") && isPlain(value)) {
    checkMembers(membersOf(described, value), value, at, context);
  }
}

export function checkMembers(
  fields: Fields | undefined,
  values: Plain | null | undefined,
  at: JsonPath,
  context: Context,
): void {
  for (const name in values) {
    if (!fields || !Object.hasOwn(fields, name)) continue;
    checkTarget(describedBy(fields[name], values, context.parts ?? []), values[name], [...at, name], context);
  }
}

const asset = (...kinds: AssetKind[]): Field => field.asset(kinds);

/** The engine's components, and the project's own. */
export function componentTypesOf(catalog: Catalog): ComponentType[] {
  return [...Object.values(builtins), ...catalog.entries.flatMap((entry) => scriptInfoOf(entry)?.component ?? [])];
}

export function checkRecords(records: Records<EntityRecord>, catalog: Catalog, report: Report): void {
  const types = componentTypesOf(catalog);
  const fieldsOf = new Map(types.map(({ name, fields }) => [name, fields as Fields]));
  const expander = new PrefabExpander(catalog);
  const hasEntity = (id: string): boolean => {
    const [instance, ...inner] = id.split("/");
    const prefab = records.get(instance)?.prefab;
    if (records.has(id) || !prefab) return records.has(id);
    // A missing prefab has its own problem.
    return !catalog.find(prefab)?.data || expander.contents(prefab).some(([innerId]) => innerId === inner.join("/"));
  };
  const context = { catalog, report, hasEntity, parts: [...types, ...scriptParts(catalog.entries)] };
  const checkParts = ({ components, scripts = [] }: Override, at: JsonPath): void => {
    for (const name in components)
      checkMembers(fieldsOf.get(name), components[name], [...at, "components", name], context);
    checkTiles(components?.tilemap, [...at, "components", "tilemap"], catalog, report);
    for (const [index, { source, fields = {} }] of scripts.entries()) {
      const described = scriptInfoOf(catalog.find(source))?.fields;
      checkTarget(asset("script"), source, [...at, "scripts", index, "source"], context);
      if (described) checkValues(described, fields, [...at, "scripts", index, "fields"], report);
      checkMembers(described, fields, [...at, "scripts", index, "fields"], context);
    }
  };
  for (const [id, record] of records) {
    checkTarget(asset("prefab", "model"), record.prefab, ["entities", id, "prefab"], context);
    checkParts(record, ["entities", id]);
    for (const innerId in record.overrides)
      checkParts(record.overrides[innerId], ["entities", id, "overrides", innerId]);
  }
}

/** References to the wrong kind of asset or to no entity, and script values that their script does not take. */
export async function checkTargets(
  files: readonly LibraryFile[],
  overlay: Overlay,
  catalog: Catalog,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { path, kind } of [...files, { path: SETTINGS_PATH, kind: "settings" }]) {
    if (!["scene", "prefab", "material", "settings"].includes(kind)) continue;
    const text = decodeText((await overlay.read(path)) ?? new Uint8Array());
    const check = (report: Report): void => {
      if (kind === "scene" || kind === "prefab")
        checkRecords(entityFormatOf(path).parse(path, text).records, catalog, report);
      else {
        const context = { catalog, report, reportsMissing: kind === "settings" };
        checkMembers(kind === "material" ? materialFields : projectFields, parseJson(path, text) as Plain, [], context);
      }
    };
    try {
      problems.push(...problemsOf(path, text, check));
    } catch (error) {
      // The import or the build has reported a file that cannot be read.
      if (!(error instanceof FileError)) throw error;
    }
  }
  return problems;
}
