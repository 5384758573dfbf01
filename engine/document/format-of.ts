import { prefabXmlFormat, sceneXmlFormat, xmlLineFinder } from "../xml/format.ts";
import type { EntityRecord } from "./entity-record.ts";
import { entityFormat, type Format, objectFormat } from "./formats.ts";
import { type LineFinder, lineFinder } from "./json.ts";

export function isXml(path: string): boolean {
  return /\.xml$/i.test(path);
}

/** For a file that is known to be a scene or prefab. */
export function entityFormatOf(path: string): Format<EntityRecord> {
  return !isXml(path) ? entityFormat : /\.prefab\.xml$/i.test(path) ? prefabXmlFormat : sceneXmlFormat;
}

export function formatOf(path: string): Format<unknown> {
  return /\.(scene|prefab)(\.xml)?$/i.test(path) ? entityFormatOf(path) : objectFormat;
}

export function lineFinderOf(path: string, text: string): LineFinder {
  return isXml(path) ? xmlLineFinder(text) : lineFinder(text);
}

/** Stands in for a document that has no file. */
export function emptyText(path: string): string {
  return isXml(path) ? "<scene/>" : "{}";
}
