import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { FileError } from "../core/problem.ts";
import { isAssetRef, isEntityRef, isPlain, type Plain } from "../core/values.ts";

export type JsonPath = readonly (string | number)[];

export type LineFinder = (at: JsonPath) => number | undefined;

/** Far above any real document, and far below what would overflow the stack. */
const MAX_JSON_DEPTH = 200;

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Throws if a merge left its markers in a text file. */
export function refuseConflictMarkers(path: string, text: string): void {
  const marker = /^<{7}( |\r?$)/m.exec(text);
  if (!marker) return;
  throw new FileError(path, "Merge conflict. Keep one side and remove the markers.", lineAt(text, marker.index));
}

/** Of all objects within a value. Infinity if it is nested deeper than `depth`. */
function countMembers(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth === 0) return Infinity;
  let count = 0;
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) count += countMembers(value[at], depth - 1);
  else for (const key in value) count += 1 + countMembers((value as Plain)[key], depth - 1);
  return count;
}

/** Names the slips that people make when they type or paste JSON. */
function explain(text: string, { error, offset, length }: ParseError): { cause: string; offset: number } {
  const [before, found] = [text.slice(0, offset).trimEnd(), text.slice(offset, offset + Math.min(length, 30))];
  const code = printParseErrorCode(error);
  if (before.endsWith(",") && /^[}\]]/.test(found)) {
    return { cause: "remove the comma after the last item", offset: before.length };
  }
  let cause = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
  if (code === "InvalidCommentToken") cause = "it cannot hold comments";
  else if (found.startsWith("```")) cause = "remove the code fence (```) that was pasted with it";
  else if (/^['‘’“”]/.test(found)) cause = 'write text between straight double quotes (")';
  else if (/^[^\S\t\n\r ]/.test(found)) cause = "replace the special spaces, such as no-break ones, with plain ones";
  else if (code === "InvalidSymbol") cause = `${found} is not a number, true, false, null or text in quotes`;
  return { cause, offset };
}

function syntaxError(path: string, text: string): FileError {
  refuseConflictMarkers(path, text);
  if (text.trim() === "") return new FileError(path, "The file is empty.");
  if (text.includes("\0")) return new FileError(path, "This is not UTF-8 text. Save it as UTF-8, not UTF-16.");
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const { cause, offset } = explain(text, errors[0]);
  return new FileError(path, `Not valid JSON: ${cause}.`, lineAt(text, offset));
}

export function parseJson(path: string, text: string, { refusesRepeats = false } = {}): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw syntaxError(path, text);
  }
  const members = countMembers(value, MAX_JSON_DEPTH);
  if (members === Infinity) throw new FileError(path, `Nested deeper than ${MAX_JSON_DEPTH} levels.`);
  if (refusesRepeats) refuseRepeatedNames(path, text, members);
  return value;
}

/** `JSON.parse` keeps only the last of two members with one name, so a save would drop the other. */
function refuseRepeatedNames(path: string, text: string, members: number): void {
  // Each member has a colon, so the slow search is needed only if there are colons to spare.
  let colons = 0;
  for (let at = text.indexOf(":"); at >= 0; at = text.indexOf(":", at + 1)) {
    if (text[at - 1] === '"' || text[at - 1] <= " ") colons++;
  }
  if (colons === members) return;
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name, offset) {
      const names = open[open.length - 1];
      if (names.has(name))
        throw new FileError(path, `"${name}" is here twice. Rename or remove one.`, lineAt(text, offset));
      names.add(name);
    },
  });
}

/** Returns a function that finds the line of a value. The text is only parsed if that is ever called. */
export function lineFinder(text: string): LineFinder {
  let tree: Node | undefined;
  return (at) => {
    tree ??= parseTree(text);
    const node = tree && findNodeAtLocation(tree, [...at]);
    return node && lineAt(text, node.offset);
  };
}

/** One value to a line, so that one edit is a one-line diff. Vectors and references count as one value. */
export function printValue(value: unknown, indent: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  const inner = `${indent}  `;
  if (!isPlain(value)) {
    const items = value as unknown[];
    if (items.every(Number.isFinite)) return `[${items.join(", ")}]`;
    return `[\n${items.map((item) => inner + printValue(item, inner)).join(",\n")}\n${indent}]`;
  }
  const members: string[] = [];
  for (const key in value) {
    if (value[key] !== undefined) members.push(`${JSON.stringify(key)}: ${printValue(value[key], inner)}`);
  }
  if (members.length === 0) return "{}";
  if (members.length <= 2 && (isAssetRef(value) || isEntityRef(value))) return `{ ${members.join(", ")} }`;
  return `{\n${inner}${members.join(`,\n${inner}`)}\n${indent}}`;
}

export function printJson(value: unknown): string {
  return `${printValue(value, "")}\n`;
}
