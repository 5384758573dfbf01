// Finds a program's uniforms with no GPU. It runs on every keystroke, so it preprocesses only the lines that matter.

import { FileError, type Problem } from "../core/problem.ts";
import { evaluateSize } from "./array-size.ts";
import { ENGINE_UNIFORMS } from "./declarations.ts";
import { describeUniform } from "./hints.ts";
import { Preprocessed } from "./preprocess.ts";
import { isEnginePath, joinCode, type ReadShader, type SourceLine } from "./source.ts";
import { type ProgramObjects, SHADERTOY, STAGES, stageLines } from "./stage.ts";
import { type Uniform, VALUE_TYPE } from "./uniform.ts";

const MAX_ARRAY_LENGTH = 4096;
const MAX_UNIFORMS = 4096;

/** Captures the type, the body of a struct that is defined in place, the type's array size, and the names. */
const TYPED_NAMES = /(?:(?:low|medium|high)p\s+)?(?:struct\s*)?(\w*)\s*(\{[^}]*\})?\s*(?:\[([^\]]*)\])?([^;{}]*);/
  .source;
const UNIFORM = new RegExp(`\\buniform\\s+${TYPED_NAMES}`, "dg");
const MEMBER = new RegExp(`(?=\\w)${TYPED_NAMES}`, "dg");

/** Accepts the lines that declare uniforms, structs and constants. */
function declaringLines(lines: readonly SourceLine[]): (line: SourceLine, index: number) => boolean {
  const code = joinCode(lines);
  const isOwn = ({ path }: SourceLine): boolean => !isEnginePath(path) || path === SHADERTOY;
  if (/#\s*define\b(?:.*\\\n)*.*\b(uniform|struct|const)\b/.test(code)) return isOwn;
  const mark = (found: string): string => found.replace(/^/gm, "\0");
  const marked = code.replace(/\b(?:uniform|struct|const\s+(?:\w+p\s+)?u?int)\b(?:[^;{]|\{[^}]*\})*;/g, mark);
  const texts = marked.split("\n");
  return (line, index) => isOwn(line) && texts[index].includes("\0");
}

class Discovery {
  readonly uniforms = new Map<string, Uniform>();
  readonly problems: Problem[] = [];
  readonly #described = new Set<string>();

  scan(stage: Preprocessed): void {
    for (const match of stage.code.matchAll(UNIFORM)) this.#declare(stage, match, 0, "", {});
  }

  /** `match` is of a uniform or a struct's member, `start` characters into the code. */
  #declare(
    stage: Preprocessed,
    match: RegExpExecArray,
    start: number,
    prefix: string,
    inherited: Pick<Uniform, "group" | "hidden">,
  ): void {
    const [whole, type, body, typeSize, names] = match;
    const spanOf = (found: RegExpExecArray, group: number): number => found.indices?.[group]?.[0] ?? 0;
    for (const { 1: shortName, 2: size = typeSize, index } of names.matchAll(/(\w+)\s*(?:\[([^\]]*)\])?/g)) {
      const name = prefix + shortName;
      if (ENGINE_UNIFORMS[name] === type || name.startsWith("diorama")) continue;
      const { path, line, comment = "" } = stage.lineAt(start + spanOf(match, 4) + index);
      const warn = (message: string): void => void this.problems.push({ severity: "warning", path, line, message });
      const refuse = (message: string): FileError => new FileError(path, message, line);
      if (Object.hasOwn(ENGINE_UNIFORMS, name)) {
        throw refuse(`The engine supplies ${name} as a ${ENGINE_UNIFORMS[name]}. Use that type, or another name.`);
      }
      const length = size === undefined ? undefined : evaluateSize(size, stage.code);
      if (length !== undefined && !(Number.isInteger(length) && length > 0 && length <= MAX_ARRAY_LENGTH)) {
        throw refuse(`The length of ${name} must be a whole number from 1 to ${MAX_ARRAY_LENGTH}.`);
      }
      if (this.uniforms.size >= MAX_UNIFORMS) throw refuse(`A program may have ${MAX_UNIFORMS} uniforms at most.`);
      const declared = { name, type, ...(length && { length }), ...inherited };
      if (VALUE_TYPE.test(type)) {
        this.#add(describeUniform(declared, comment, warn), comment, refuse);
        continue;
      }
      const before = stage.code.slice(0, start + match.index);
      const struct = body ? undefined : new RegExp(`\\bstruct\\s+${type}\\s*(\\{[^}]*\\})`, "d").exec(before);
      if (!struct && !(body && /\bstruct\b/.test(whole))) {
        // An unknown type is the driver's to report.
        if (type.includes("sampler")) warn(`A material cannot set a ${type}. Use sampler2D or samplerCube.`);
        continue;
      }
      const { group, hidden } = describeUniform({ ...declared, type: "bool" }, comment, warn);
      const passedOn = { ...(group && { group }), ...(hidden && { hidden }) };
      const bodyStart = struct ? spanOf(struct, 1) : start + spanOf(match, 2);
      for (const element of length ? Array.from({ length }, (_, at) => `${name}[${at}]`) : [name]) {
        for (const member of (struct?.[1] ?? body).matchAll(MEMBER)) {
          this.#declare(stage, member, bodyStart, `${element}.`, passedOn);
        }
      }
    }
    if (body && !/\bstruct\b/.test(whole)) {
      const { path, line } = stage.lineAt(start + match.index);
      throw new FileError(path, "A material cannot fill a uniform block. Use plain uniforms or a struct.", line);
    }
  }

  /** Of several declarations, the first with a hint describes the uniform. */
  #add(uniform: Uniform, comment: string, refuse: (message: string) => FileError): void {
    const { name } = uniform;
    const known = this.uniforms.get(name);
    const typeOf = ({ type, length }: Uniform): string => (length ? `${type}[${length}]` : type);
    if (known && typeOf(known) !== typeOf(uniform)) {
      throw refuse(`${name} is a ${typeOf(uniform)} here, and a ${typeOf(known)} elsewhere in the program.`);
    }
    if (this.#described.has(name) || (known && !comment.trim())) return;
    if (comment.includes("@")) this.#described.add(name);
    this.uniforms.set(name, uniform);
  }
}

/** The uniforms that a material can set, in the order declared, and warnings about their hints. */
export function discoverUniforms(
  objects: ProgramObjects,
  read: ReadShader,
): { uniforms: Uniform[]; problems: Problem[] } {
  const discovery = new Discovery();
  for (const stage of STAGES) {
    const lines = stageLines(objects, stage, read);
    discovery.scan(new Preprocessed(lines, declaringLines(lines)));
  }
  const problems = new Map(discovery.problems.map((problem) => [JSON.stringify(problem), problem]));
  return { uniforms: [...discovery.uniforms.values()], problems: [...problems.values()] };
}
