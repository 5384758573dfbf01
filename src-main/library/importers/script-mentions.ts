// Finds the assets that a script names in its text, so that no build lacks a scene, prefab or sound that it loads.

import { posix } from "node:path";
import type { Node, Program } from "@babel/types";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Problem } from "../../../engine/core/problem.ts";
import { decodeText } from "../../project/files.ts";
import type { ImportJob } from "../importer.ts";

export interface Mentions {
  /** The assets that it names in full, and the scripts that it imports. */
  uses: AssetRef[];
  /** Regular expressions for the paths that it puts together while running. */
  patterns: string[];
  problems: Problem[];
}

/** Stands for a part of a text that is known only while running. */
const HOLE = "\0";
const FILE_NAME = /^[^\n:]{1,300}\.[a-z]\w{1,7}(#.*)?$/i;
const LOADED_FILE = /^[^./].*\.((scene|prefab)(\.xml)?|wav|ogg|mp3|flac)$/i;

function textOf(node: Node): string {
  if (node.type === "StringLiteral") return node.value;
  if (node.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join(HOLE);
  if (node.type !== "BinaryExpression" || node.operator !== "+") return HOLE;
  return textOf(node.left) + textOf(node.right);
}

function* nodesIn(program: Program): Generator<Node> {
  for (const stack: unknown[] = [program]; stack.length > 0; ) {
    const value = stack.pop();
    if (typeof value !== "object" || !value) continue;
    if ("type" in value) yield value as Node;
    for (const [key, member] of Object.entries(value)) if (key !== "loc" && key !== "source") stack.push(member);
  }
}

function importedBy(node: Node): string | undefined {
  if (node.type === "CallExpression" && node.callee.type === "Import") return textOf(node.arguments[0]);
  const isType = Reflect.get(node, "importKind") === "type" || Reflect.get(node, "exportKind") === "type";
  return "source" in node && node.source && !isType ? textOf(node.source) : undefined;
}

/** Only a text that begins with a folder or ends with an extension is taken for a path. */
function patternOf(text: string): string | undefined {
  const parts = text.split(/\0+/);
  if (!parts[0].includes("/") && !/\.[a-z]\w+$/i.test(parts.at(-1) as string)) return undefined;
  return `^${parts.map((part) => part.normalize().replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".*")}$`;
}

export async function mentionsIn(program: Program, { path, pathOf, readSide }: ImportJob): Promise<Mentions> {
  const paths = new Set<string>();
  const patterns = new Set<string>();
  const problems: Problem[] = [];
  const piecesOfSums = new Set<Node>();
  const note = (text: string, line?: number): void => {
    if (text.includes(HOLE)) {
      const pattern = patternOf(text);
      if (pattern) patterns.add(pattern);
    } else if (FILE_NAME.test(text)) {
      if (pathOf({ asset: text }) || pathOf({ asset: text.replace(/#[^#]*$/, "") })) paths.add(text);
      else if (LOADED_FILE.test(text)) {
        problems.push({ severity: "warning", path, line, message: `It names ${text}, which is not under assets/.` });
      }
    }
  };
  for (const node of nodesIn(program)) {
    const imported = importedBy(node);
    if (imported?.startsWith(".")) {
      const file = posix.join(posix.dirname(path), imported);
      if (file.endsWith(".json") && pathOf({ asset: file })) {
        const json = decodeText((await readSide(file)) ?? new Uint8Array());
        for (const [, text] of json.matchAll(/"((?:[^"\\]|\\.)*)"/g)) note(text, node.loc?.start.line);
      } else {
        const spellings = ["", ".ts", ".js", "/index.ts", "/index.js"].map((ending) => file + ending);
        const found = [...spellings, file.replace(/\.js$/, ".ts")].find((asset) => pathOf({ asset }));
        if (found) paths.add(found);
      }
    }
    if (node.type === "BinaryExpression" && node.operator === "+") piecesOfSums.add(node.left).add(node.right);
    if (!piecesOfSums.has(node)) note(textOf(node), node.loc?.start.line);
  }
  return { uses: [...paths].map((asset) => ({ asset })), patterns: [...patterns], problems };
}
