import type { EntityRecord } from "../document/entity-record.ts";
import { entitiesIn, type Format } from "../document/formats.ts";
import type { JsonPath, LineFinder } from "../document/json.ts";
import { upToDate } from "../document/version.ts";
import { readXml } from "./read.ts";
import { writeXml } from "./write.ts";

/** The line of a value, or else of the nearest thing that holds it. The text is only read if that is ever asked. */
export function xmlLineFinder(text: string): LineFinder {
  let lines: Map<string, number | undefined> | undefined;
  const keyOf = (at: JsonPath): string => at.join("\0");
  return (at) => {
    if (!lines) {
      lines = new Map();
      readXml("", text, (where, line) => lines?.set(keyOf(where), line));
    }
    return at.map((_, cut) => lines?.get(keyOf(at.slice(0, at.length - cut)))).find(Boolean);
  };
}

function xmlFormat(kind: string): Format<EntityRecord> {
  return {
    hasEntities: true,
    parse: (path, text) => entitiesIn(path, upToDate(path, kind, readXml(path, text)), xmlLineFinder(text)),
    print: (contents) => writeXml(kind, contents),
  };
}

export const sceneXmlFormat: Format<EntityRecord> = xmlFormat("scene");
export const prefabXmlFormat: Format<EntityRecord> = xmlFormat("prefab");
