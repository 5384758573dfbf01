// A stored value as the text of an attribute. Where the short form would not read back the same, `json:` does.

import type { AssetRef } from "../core/assets.ts";
import type { Field } from "../core/field.ts";
import { messageOf } from "../core/problem.ts";
import { fits, isAssetRef, isEntityRef } from "../core/values.ts";
import { describeExpected } from "../document/check.ts";
import { parseJson } from "../document/json.ts";
import { nearestName } from "../document/nearest.ts";

const EXACT = "json:";
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const LOOKS_LIKE_JSON = /^(\{\s*["}]|\[\s*[-\d"[\]{])/;
/** What no XML file can hold, even as a character reference. */
export const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function numbersIn(text: string): number[] | undefined {
  const parts = text.trim().split(/[\s,]+/);
  return parts.every((part) => NUMBER.test(part) && Number.isFinite(+part)) ? parts.map(Number) : undefined;
}

function readAssetRef(text: string): AssetRef {
  const bar = text.lastIndexOf("|");
  return bar < 0 ? { asset: text } : { asset: text.slice(bar + 1), path: text.slice(0, bar) };
}

function writeAssetRef({ asset, path }: AssetRef): string {
  return path === undefined ? asset : `${path}|${asset}`;
}

/** With no description, as for a script's fields, the text itself must tell what it is. */
function readAnything(text: string): unknown {
  if (LOOKS_LIKE_JSON.test(text) || /^(true|false|null)$/.test(text)) return parseJson("", text);
  if (text.startsWith("asset:")) return readAssetRef(text.slice("asset:".length));
  if (text.startsWith("entity:")) return { entity: text.slice("entity:".length) };
  const numbers = numbersIn(text);
  return numbers?.length === 1 ? numbers[0] : (numbers ?? text);
}

function readShort(field: Field | undefined, text: string): unknown {
  switch (field?.kind) {
    case "string":
    case "enum":
    case "color":
      return text;
    case "asset":
      return text ? readAssetRef(text) : null;
    case "entity":
      return text ? { entity: text } : null;
    case "list":
      if (LOOKS_LIKE_JSON.test(text)) return readAnything(text);
      return text.trim() ? text.split(",").map((item) => readAttribute(field.item, item.trim())) : [];
    default:
      return readAnything(text);
  }
}

function expected(field: Field, text: string): string {
  if (field.kind.startsWith("vec")) return `must be ${field.kind.at(-1)} numbers with spaces between, not "${text}".`;
  const nearest = field.kind === "enum" && nearestName(text, field.options);
  return `must be ${describeExpected(field)}, not "${text}".${nearest ? ` Did you mean "${nearest}"?` : ""}`;
}

/** Throws the end of a sentence that begins with the attribute's name. */
export function readAttribute(field: Field | undefined, text: string): unknown {
  let value: unknown;
  try {
    if (text.startsWith(EXACT)) return parseJson("", text.slice(EXACT.length));
    value = readShort(field, text);
  } catch (error) {
    throw new Error(messageOf(error).replace(/^Not /, "is not "));
  }
  if (field && !fits(field, value)) throw new Error(expected(field, text));
  return value;
}

function writeShort(field: Field | undefined, value: unknown): string {
  if (field?.kind === "list" && Array.isArray(value))
    return value.map((item) => writeShort(field.item, item)).join(", ");
  if (value === null && (field?.kind === "asset" || field?.kind === "entity")) return "";
  if (isAssetRef(value)) return (field?.kind === "asset" ? "" : "asset:") + writeAssetRef(value);
  if (isEntityRef(value)) return (field?.kind === "entity" ? "" : "entity:") + value.entity;
  if (Array.isArray(value) && value.length > 1 && value.every(Number.isFinite)) return value.join(" ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function writeAttribute(field: Field | undefined, value: unknown): string {
  const json = JSON.stringify(value);
  try {
    const short = writeShort(field, value);
    if (short.search(NOT_XML) < 0 && JSON.stringify(readAttribute(field, short)) === json) return short;
  } catch {
    // It does not fit its field.
  }
  return EXACT + json.replace(NOT_XML, (char) => `\\u${char.charCodeAt(0).toString(16)}`);
}

/** With its quotes. Line ends and tabs are references, since a reader turns plain ones into spaces. */
export function quoted(text: string): string {
  const quote = text.includes('"') ? "'" : '"';
  const names: Record<string, string> = { "&": "amp", "<": "lt", "'": "apos" };
  const special = quote === "'" ? /[&<'\t\n\r\x85\u2028\u2029\ufffd]/g : /[&<\t\n\r\x85\u2028\u2029\ufffd]/g;
  return quote + text.replace(special, (char) => `&${names[char] ?? `#${char.charCodeAt(0)}`};`) + quote;
}

/** Rewrites the references that `map` knows, alone or in lists, and keeps every other byte of the file. */
export function mapXmlRefs(text: string, map: (ref: AssetRef) => AssetRef | undefined): string {
  const mapItem = (item: string): string =>
    item.replace(/^(\s*(?:asset:)?)(.*)$/s, (whole, prefix, written) => {
      const ref = map(readAssetRef(written.replaceAll("&amp;", "&").replaceAll("&apos;", "'")));
      return ref ? prefix + quoted(writeAssetRef(ref)).slice(1, -1).replaceAll("'", "&apos;") : whole;
    });
  return text.replace(/(?<!\s(?:id|name|text))=(["'])(.*?)\1/g, (_, quote, value: string) => {
    const whole = mapItem(value);
    return `=${quote}${whole === value ? value.split(",").map(mapItem).join(",") : whole}${quote}`;
  });
}
