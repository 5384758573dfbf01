// Lets several files of one stage declare the same uniform, input, output or struct.

import { joinCode, type SourceLine } from "./source.ts";

/** The uniforms that the engine supplies. */
export const ENGINE_UNIFORMS: Readonly<Record<string, string>> = {
  modelMatrix: "mat4",
  viewMatrix: "mat4",
  projectionMatrix: "mat4",
  modelViewMatrix: "mat4",
  normalMatrix: "mat3",
  cameraPosition: "vec3",
  time: "float",
  resolution: "vec2",
};

/** Captures the qualifiers, the type and the list of names. A parameter never matches, since a bracket follows it. */
const DECLARATION =
  /((?:\b(?:layout\s*\([^)]*\)|flat|smooth|centroid|invariant)\s*)*\b(?:uniform|in|out)\s+(?:(?:low|medium|high)p\s+)?)(\w+(?:\s*\[[^\]]*\])?)((?:[^;{}()[#]|\[[^\]]*\])*);/g;
const STRUCT = /\bstruct\s+\w+\s*\{[^}#]*\}\s*;/g;
const EITHER = new RegExp(`${DECLARATION.source}|${STRUCT.source}`, "g");

const squeezed = (text: string): string => text.replace(/\s+/g, "");

interface Declared {
  /** The same for two that mean the same. */
  key: string;
  text: string;
  engineName?: string;
}

function partsOf([whole, qualifiers, type, names]: readonly string[]): Declared[] {
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  if (!qualifiers) return [{ key: squeezed(whole), text: oneLine(whole) }];
  const storage = /\b(uniform|in|out)\b/.exec(qualifiers)?.[1];
  return names.split(",").map((name) => ({
    key: `${storage} ${squeezed(type)} ${squeezed(name)}`,
    text: oneLine(`${qualifiers}${type} ${name};`),
    engineName: storage === "uniform" && ENGINE_UNIFORMS[name.trim()] === type ? name.trim() : undefined,
  }));
}

/**
 * Takes out the engine's uniforms, for the linker to declare. A declaration that several files make is put under a
 * guard, so the first live one counts, whatever `#if`s surround them.
 */
export function mergeDeclarations(lines: readonly SourceLine[]): { lines: SourceLine[]; engineNames: Set<string> } {
  const code = joinCode(lines);
  const firstPaths = new Map<string, string>();
  const guards = new Map<string, string>();
  let [lineIndex, lineEnd] = [0, lines[0]?.code.length ?? 0];
  for (const match of code.matchAll(EITHER)) {
    while (match.index > lineEnd) lineEnd += lines[++lineIndex].code.length + 1;
    const { path } = lines[lineIndex];
    for (const { key } of partsOf(match)) {
      if (!firstPaths.has(key)) firstPaths.set(key, path);
      else if (firstPaths.get(key) !== path && !guards.has(key)) guards.set(key, `DIORAMA_DECLARED_${guards.size}`);
    }
  }

  const engineNames = new Set<string>();
  // A carriage return starts a new line that keeps the origin of the old one.
  const merged = code.replace(EITHER, (...match: string[]) => {
    const parts = partsOf(match);
    if (!parts.some(({ key, engineName }) => engineName || guards.has(key))) return match[0];
    const texts = parts.map(({ key, text, engineName }) => {
      if (engineName) engineNames.add(engineName);
      const guard = guards.get(key);
      return engineName ? "" : guard ? `\r#ifndef ${guard}\r#define ${guard}\r${text}\r#endif\r` : text;
    });
    return texts.join("") + match[0].replace(/[^\n]/g, "");
  });
  const split = merged.split("\n").flatMap((text, at) => text.split("\r").map((code) => ({ ...lines[at], code })));
  return { lines: split, engineNames };
}
