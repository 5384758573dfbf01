// JSON Schemas for Diorama's own formats, so that outside editors complete and check them.

import type { ComponentType } from "../../engine/core/component.ts";
import { type Field, type Fields, field } from "../../engine/core/field.ts";
import type { Plain } from "../../engine/core/values.ts";
import { moveFields } from "../../engine/fighting/move-fields.ts";
import { projectFields } from "../../engine/settings.ts";
import { IMPORTERS } from "../library/importers/index.ts";
import { OBJECT_FORMATS } from "./formats.ts";

const TEXT = { type: "string" };
const NUMBER = { type: "number" };
const COLOR = { type: "string", format: "color-hex", pattern: "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" };

const object = (properties: Plain, required: string[] = []): Plain => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});
const listOf = (items: Plain): Plain => ({ type: "array", items });
const mapOf = (values: Plain): Plain => ({ type: "object", additionalProperties: values });
const orNull = (schema: Plain): Plain => ({ ...schema, type: [schema.type, "null"] });

const ASSET = object({ asset: { ...TEXT, description: "An id, or a path under assets/." }, path: TEXT }, ["asset"]);

function shapeOf(described: Field): Plain {
  switch (described.kind) {
    case "number":
      return { type: described.integer ? "integer" : "number", minimum: described.min, maximum: described.max };
    case "boolean":
    case "string":
      return { type: described.kind };
    case "enum":
      return { enum: described.options };
    case "color":
      return COLOR;
    case "vec2":
    case "vec3":
    case "vec4":
      return { ...listOf(NUMBER), minItems: described.default.length, maxItems: described.default.length };
    case "gradient":
      return { ...listOf(object({ at: NUMBER, color: COLOR }, ["at", "color"])), minItems: 1 };
    case "curve": {
      const key = object({ at: NUMBER, value: NUMBER, ease: { enum: ["linear", "smooth", "step"] } }, ["at", "value"]);
      return { ...listOf(key), minItems: 1 };
    }
    case "asset":
      return orNull(ASSET);
    case "entity":
      return orNull(object({ entity: TEXT }, ["entity"]));
    case "list":
      return listOf(schemaOf(described.item));
    case "group":
      return object(propertiesOf(described.fields));
    case "choice": {
      const groups = Object.entries(described.groups);
      return {
        oneOf: groups.map(([type, members]) => object({ type: { const: type }, ...propertiesOf(members) }, ["type"])),
      };
    }
    case "data":
      return {};
  }
}

function schemaOf(described: Field): Plain {
  const unit = "unit" in described && described.unit && `In ${described.unit}.`;
  const accepts = described.kind === "asset" && `Takes: ${described.accepts.join(", ")}.`;
  const description = [described.help, unit, accepts].filter(Boolean).join(" ") || undefined;
  return { description, default: described.default, ...shapeOf(described) };
}

function propertiesOf(fields: Fields): Plain {
  return Object.fromEntries(Object.entries(fields).map(([name, member]) => [name, schemaOf(member)]));
}

function file(title: string, properties: Plain, more?: Plain): Plain {
  const common = { $schema: TEXT, version: { type: "integer", minimum: 1 }, conflicts: { type: "array" } };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title,
    ...object({ ...common, ...properties }),
    ...more,
  };
}

function entitiesFile(title: string, types: readonly ComponentType[]): Plain {
  const definitions = Object.fromEntries(
    types.map(({ name, fields, help }) => [name, { description: help, ...object(propertiesOf(fields)) }]),
  );
  const script = { id: TEXT, source: ASSET, enabled: { type: "boolean" }, fields: { type: "object" } };
  const parts = (wrap: (schema: Plain) => Plain): Plain => ({
    ...propertiesOf({
      name: field.string(),
      enabled: field.boolean({ default: true }),
      tags: field.list(field.string()),
    }),
    // A component that is not listed may be the project's own.
    components: {
      ...mapOf(wrap({ type: "object" })),
      properties: Object.fromEntries(types.map(({ name }) => [name, wrap({ $ref: `#/definitions/${name}` })])),
    },
  });
  const override = object({
    ...parts((schema) => ({ anyOf: [schema, { type: "null" }] })),
    scripts: listOf(object({ ...script, removed: { type: "boolean" } })),
  });
  const entity = object({
    ...parts((schema) => schema),
    parent: { ...TEXT, description: "An entity's id." },
    order: { type: ["string", "number"], description: "Its place among its siblings." },
    scripts: listOf(object(script, ["source"])),
    prefab: ASSET,
    overrides: mapOf(override),
  });
  return file(title, { entities: mapOf(entity), comments: mapOf(listOf(TEXT)) }, { definitions });
}

function metaFile(): Plain {
  const settings = [...new Set(IMPORTERS.map((importer) => importer.settings ?? {}))];
  const anyOf = settings.map((fields) => object(propertiesOf(fields)));
  return file(
    "Diorama .meta",
    {
      id: TEXT,
      path: TEXT,
      hash: TEXT,
      settings: { anyOf },
      parts: mapOf(TEXT),
      fingerprints: mapOf(TEXT),
      renamed: mapOf(TEXT),
    },
    { required: ["id"] },
  );
}

function replayFile(): Plain {
  const event = object({ tick: { type: "integer", minimum: 0 }, event: { type: "array", minItems: 1 } }, [
    "tick",
    "event",
  ]);
  const members = { scene: ASSET, seed: NUMBER, ticks: { type: "integer", minimum: 0 }, events: listOf(event) };
  return file("Diorama replay", members, { additionalProperties: true });
}

/** By the pattern of the files that each describes. */
export function schemasFor(types: readonly ComponentType[]): Record<string, Plain> {
  const moves = mapOf(orNull(object(propertiesOf(moveFields))));
  const others = Object.entries(OBJECT_FORMATS).map(([name, fields]) => [
    `*.${name}`,
    file(`Diorama ${name}`, { ...propertiesOf(fields), ...(name === "fighter" && { moves }) }),
  ]);
  return {
    "diorama.json": file("Diorama project", propertiesOf(projectFields)),
    "*.scene": entitiesFile("Diorama scene", types),
    "*.prefab": entitiesFile("Diorama prefab", types),
    ...Object.fromEntries(others),
    "*.replay": replayFile(),
    "*.meta": metaFile(),
  };
}
