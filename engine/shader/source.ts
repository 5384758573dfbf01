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

export const MAX_INCLUDE_DEPTH = 32;

function splitLines(path: string, text: string): SourceLine[] {
  const withoutBlocks = text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment) =>
    comment.startsWith("//") ? comment : comment.replace(/[^\r\n]/g, " "),
  );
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

/** The lines of `paths`, with each included file in place of its first `#include`. */
export function gatherLines(paths: readonly string[], read: ReadShader): SourceLine[] {
  const lines: SourceLine[] = [];
  const done = new Set<string>();
  const textOf = (path: string): string | undefined => (path.startsWith("<") ? ENGINE_INCLUDES[path] : read(path));
  const add = (path: string, text: string, trail: readonly string[]): void => {
    if (done.has(path)) return;
    done.add(path);
    for (const line of splitLines(path, text)) {
      const [directive, relative, builtIn] = /^\s*#\s*include\s*(?:"([^"]*)"|(<[^>]*>))?/.exec(line.code) ?? [];
      if (!directive) {
        lines.push(/^\s*#\s*version\b/.test(line.code) ? { ...line, code: "" } : line);
        continue;
      }
      const refuse = (message: string): FileError => new FileError(path, message, line.line);
      if (!relative && !builtIn) throw refuse('Write #include "file.glsl" or #include <diorama/name>.');
      const target = builtIn ?? resolveRelative(path, relative);
      if (target === undefined) throw refuse(`"${relative}" is outside the assets folder.`);
      if (trail.includes(target)) throw refuse(`These files include each other: ${[...trail, target].join(" → ")}.`);
      if (trail.length > MAX_INCLUDE_DEPTH)
        throw refuse(`Includes are nested deeper than ${MAX_INCLUDE_DEPTH} levels.`);
      const included = textOf(target);
      if (included === undefined) throw refuse(`The included file ${target} does not exist.`);
      add(target, included, [...trail, target]);
    }
  };
  for (const path of paths) {
    const text = textOf(path);
    if (text === undefined) throw new FileError(path, "This shader object is missing.");
    add(path, text, [path]);
  }
  return lines;
}
