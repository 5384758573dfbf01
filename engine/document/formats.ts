// How each of Diorama's own files becomes records, and back.

import { FileError } from "../core/problem.ts";
import { isAssetRef, isPlain, type Plain } from "../core/values.ts";
import type { EntityRecord } from "./entity-record.ts";
import { type JsonPath, type LineFinder, lineFinder, printJson, printValue } from "./json.ts";
import type { Records } from "./records.ts";
import { parseVersioned } from "./version.ts";

export interface Contents<R> {
  /** The top-level members that are not records, kept as they were. */
  header: Plain;
  records: Records<R>;
}

export interface Format<R> {
  /** It is a scene or prefab. */
  hasEntities?: boolean;
  /** Throws a `FileError`. */
  parse(path: string, text: string): Contents<R>;
  print(contents: Contents<R>): string;
}

/** The id of the only record of a file that is one object, such as a material. */
export const WHOLE = "whole";

export const objectFormat: Format<Plain> = {
  parse(path, text) {
    const { conflicts, ...whole } = parseVersioned(path, text);
    return { header: conflicts ? { conflicts } : {}, records: new Map([[WHOLE, whole]]) };
  },
  print: ({ header, records }) => printJson({ ...records.get(WHOLE), ...header }),
};

type Shape = readonly [expected: string, test: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === "string";
const listOf = (value: unknown, test: (item: unknown) => boolean): boolean => Array.isArray(value) && value.every(test);
const mapOf = (value: unknown, test: (item: unknown) => boolean): boolean =>
  isPlain(value) && Object.values(value).every(test);

const RECORD_SHAPES: Record<keyof EntityRecord, Shape> = {
  name: ["text", isText],
  parent: ["an entity's id", isText],
  order: ["text or a number", (value) => isText(value) || typeof value === "number"],
  enabled: ["true or false", (value) => typeof value === "boolean"],
  tags: ["a list of text", (value) => listOf(value, isText)],
  prefab: ['{ "asset": … }', isAssetRef],
  components: ["an object of objects", (value) => mapOf(value, isPlain)],
  scripts: [
    'a list of { "source": { "asset": … } }',
    (value) => listOf(value, (entry) => isPlain(entry) && isAssetRef(entry.source)),
  ],
  overrides: [
    "an object of partial entities",
    (value) => mapOf(value, (override) => isPlain(override) && listOf(override.scripts ?? [], isPlain)),
  ],
};

export const RECORD_KEYS: readonly string[] = Object.keys(RECORD_SHAPES);

export function printEntity(id: string, record: EntityRecord): string {
  return `    ${JSON.stringify(id)}: ${printValue(record, "    ")}`;
}

export function entitiesIn(path: string, json: Plain, lineOf: LineFinder): Contents<EntityRecord> {
  const { entities = {}, ...header } = json;
  const wrong = (at: JsonPath, expected: string): FileError =>
    new FileError(path, `${at.join(".")} must be ${expected}.`, lineOf(at));
  if (!isPlain(entities)) throw wrong(["entities"], "an object that maps ids to entities");
  const records = new Map<string, EntityRecord>();
  for (const id in entities) {
    const record = entities[id];
    if (!isPlain(record)) throw wrong(["entities", id], "an object");
    for (const key in record) {
      if (!Object.hasOwn(RECORD_SHAPES, key)) continue;
      const [expected, test] = RECORD_SHAPES[key as keyof EntityRecord];
      if (!test(record[key])) throw wrong(["entities", id, key], expected);
    }
    records.set(id, record);
  }
  return { header, records };
}

/** Scenes and prefabs, as JSON. */
export const entityFormat: Format<EntityRecord> = {
  hasEntities: true,
  parse: (path, text) => entitiesIn(path, parseVersioned(path, text), lineFinder(text)),

  print({ header, records }) {
    const { version = 1, ...others } = header;
    const rows = [...records.keys()].sort().map((id) => printEntity(id, records.get(id) as EntityRecord));
    const members = [
      `"version": ${version}`,
      `"entities": ${rows.length > 0 ? `{\n${rows.join(",\n")}\n  }` : "{}"}`,
      ...Object.entries(others).map(([key, value]) => `${JSON.stringify(key)}: ${printValue(value, "  ")}`),
    ];
    return `{\n  ${members.join(",\n  ")}\n}\n`;
  },
};
