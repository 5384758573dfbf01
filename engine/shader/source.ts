// Joins shader objects and their includes into one text, remembering where each line came from.

import { FileError } from "../core/problem.ts";
import { ENGINE_INCLUDES } from "./includes.ts";

/** The text of a shader file, by its path under `assets/`. */
export type ReadShader = (path: string) => string | undefined;

export interface SourceLine {
  path: string;
  line: number;
  /** With comments blanked. */
  code: string;
  /** The line's `//` comment, which may hold hints. */
  comment?: string;
}

const MAX_INCLUDE_DEPTH = 32;
const MAX_LINES = 100_000;

export function isEnginePath(path: string): boolean {
  return path.startsWith("<");
}

export function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

export function joinCode(lines: readonly SourceLine[]): string {
  return lines.map(({ code }) => code).join("\n");
}

export function splitLines(path: string, text: string): SourceLine[] {
  if (/\0.\0/.test(text)) throw new FileError(path, "This is not UTF-8 text. Save it as UTF-8, not UTF-16.");
  const withoutBlocks = text.replace(/\/\/.*|\/\*[\s\S]*?(\*\/|$)/g, (comment, end: string | undefined, at: number) => {
    if (end === "") throw new FileError(path, "This comment has no end.", text.slice(0, at).split("\n").length);
    return end ? blanked(comment) : comment;
  });
  return withoutBlocks.split(/\r\n?|\n/).map((whole, index) => {
    const at = whole.indexOf("//");
    const line = index + 1;
    return at < 0
      ? { path, line, code: whole }
      : { path, line, code: whole.slice(0, at), comment: whole.slice(at + 2) };
  });
}

/** Undefined if it leaves `assets/`. */
function resolveRelative(from: string, relative: string): string | undefined {
  const parts = from.split("/").slice(0, -1);
  for (const part of relative.split(/[\\/]/)) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (part !== ".." && part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The path that a line includes, if it is an `#include`. Throws if that is malformed. */
export function includedBy({ path, line, code }: SourceLine): string | undefined {
  const [directive, relative, builtIn] = /^\s*#\s*include\s*(?:"([^"]*)"|(<[^>]*>))?/.exec(code) ?? [];
  if (!directive) return undefined;
  if (!relative && !builtIn) throw new FileError(path, 'Write #include "file.glsl" or #include <diorama/name>.', line);
  const target = builtIn ?? resolveRelative(path, relative);
  if (target === undefined) throw new FileError(path, `"${relative}" is outside the assets folder.`, line);
  return target;
}

export function textOf(path: string, read: ReadShader): string | undefined {
  return isEnginePath(path) ? ENGINE_INCLUDES[path] : read(path);
}

/** The lines of `paths`, with each included file in place of its first live `#include`. */
export function gatherLines(paths: readonly string[], read: ReadShader): SourceLine[] {
  const lines: SourceLine[] = [];
  /** The files that are sure to be there already, by how deep in `#if`s they were included. */
  const present = [new Set<string>()];
  /** Whether an `#if` is live is not known here, so a file included under one gets a guard wherever it appears. */
  const guards = new Map<string, string>();
  const add = (path: string, text: string, trail: readonly string[]): void => {
    if (present.some((paths) => paths.has(path))) return;
    present.at(-1)?.add(path);
    if (present.length > 1 && !guards.has(path)) guards.set(path, `DIORAMA_INCLUDED_${guards.size}`);
    const guard = guards.get(path);
    if (guard) lines.push({ path, line: 1, code: `#ifndef ${guard}` }, { path, line: 1, code: `#define ${guard}` });
    for (const line of splitLines(path, text)) {
      const refuse = (message: string): FileError => new FileError(path, message, line.line);
      const directive = /^\s*#\s*(if|el|endif|version|extension)/.exec(line.code)?.[1];
      if ((directive === "el" || directive === "endif") && present.length > 1) present.pop();
      if (directive === "if" || directive === "el") present.push(new Set());
      const target = includedBy(line);
      // These two must come before all code, where the linker has put its own. WebGL 2 needs no extension.
      const isDropped = target || directive === "version" || directive === "extension";
      if (lines.push(isDropped ? { ...line, code: "" } : line) > MAX_LINES) {
        throw refuse(`With its includes, this stage is longer than ${MAX_LINES} lines.`);
      }
      if (target === undefined) continue;
      if (trail.includes(target)) throw refuse(`These files include each other: ${[...trail, target].join(" → ")}.`);
      if (trail.length > MAX_INCLUDE_DEPTH) throw refuse(`Includes nest deeper than ${MAX_INCLUDE_DEPTH} levels.`);
      const included = textOf(target, read);
      if (included === undefined) throw refuse(`The included file ${target} does not exist.`);
      add(target, included, [...trail, target]);
    }
    if (guard) lines.push({ path, line: 1, code: "#endif" });
  };
  for (const path of paths) {
    const text = textOf(path, read);
    if (text === undefined) throw new FileError(path, "This shader object is missing.");
    add(path, text, [path]);
  }
  return lines;
}
