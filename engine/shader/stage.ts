// Makes one stage's source from its objects.

import { SHADERTOY_INPUTS, shadertoyHead, shadertoyMain } from "./glsl/shadertoy.ts";
import { DEFAULT_VERTEX } from "./includes.ts";
import { blanked, gatherLines, joinCode, type ReadShader, type SourceLine, splitLines } from "./source.ts";

export const STAGES = ["vertex", "fragment"] as const;
export type StageName = (typeof STAGES)[number];

/** The paths of a program's objects. */
export type ProgramObjects = Record<StageName, readonly string[]>;

export const SHADERTOY = "<diorama/shadertoy>";

const DEFINITION = /\b\w+\s+(?!(?:if|for|while|switch)\b)(\w+)\s*\([^(){};]*\)\s*\{/g;

export function functionsIn(code: string): string[] {
  return Array.from(code.matchAll(DEFINITION), ([, name]) => name);
}

/** GLSL needs a function before its callers, so an object goes after those whose functions it calls. */
function inCallOrder(paths: readonly string[], read: ReadShader): readonly string[] {
  if (paths.length < 2) return paths;
  const objects = paths.map((path) => {
    const code = joinCode(gatherLines([path], read));
    const defines = new Set(functionsIn(code));
    const calls = new Set(Array.from(code.matchAll(/(\w+)\s*\(/g), ([, name]) => name));
    return { path, defines, needs: [...calls].filter((name) => !defines.has(name)), code };
  });
  const ordered: string[] = [];
  const visited = new Set<string>();
  const visit = ({ path, needs, code }: (typeof objects)[number]): void => {
    if (visited.has(path)) return;
    visited.add(path);
    const hasPrototype = (name: string): boolean =>
      new RegExp(`\\b(?!(?:return|else)\\b)\\w+\\s+${name}\\s*\\([^(){};]*\\)\\s*;`).test(code);
    for (const other of objects) if (needs.some((name) => other.defines.has(name) && !hasPrototype(name))) visit(other);
    ordered.push(path);
  };
  objects.forEach(visit);
  return ordered;
}

/** Gives a `mainImage` the inputs and the `main` that Shadertoy would. A channel that it declares itself is kept. */
function asShadertoy(lines: readonly SourceLine[]): SourceLine[] {
  const code = joinCode(lines);
  const head = splitLines(SHADERTOY, shadertoyHead).filter((line) => {
    const channel = /\biChannel\d\b/.exec(line.code)?.[0];
    return !channel || !new RegExp(`\\bsampler\\w+\\s[^;()]*\\b${channel}\\b[^;()]*;`).test(code);
  });
  const redeclared = new RegExp(`\\buniform\\s+\\w+\\s+(?:${SHADERTOY_INPUTS.join("|")})\\b[^;,]*;`, "g");
  const own = lines.map((line) => ({ ...line, code: line.code.replace(redeclared, blanked) }));
  // A missing brace shows itself here, and belongs on the author's last line.
  const { path, line } = lines[lines.length - 1];
  return [...head, ...own, { path, line, code: shadertoyMain(code) }];
}

export function stageLines(objects: ProgramObjects, stage: StageName, read: ReadShader): SourceLine[] {
  const paths = stage === "vertex" && objects.vertex.length === 0 ? [DEFAULT_VERTEX] : objects[stage];
  const lines = gatherLines(inCallOrder(paths, read), read);
  const functions = functionsIn(joinCode(lines));
  const isShadertoy = stage === "fragment" && functions.includes("mainImage") && !functions.includes("main");
  return isShadertoy ? asShadertoy(lines) : lines;
}
