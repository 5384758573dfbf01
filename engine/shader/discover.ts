// Finds a program's uniforms and syntax errors with no GPU. The parser is slow and large: builds never include this.

import { parse } from "@shaderfrog/glsl-parser/index.js";
import { preprocess } from "@shaderfrog/glsl-parser/preprocessor/index.js";
import { FileError, type Problem } from "../core/problem.ts";
import { describeUniform } from "./hints.ts";
import { ENGINE_UNIFORMS, type ProgramObjects, UNIFORM_DECLARATION } from "./link.ts";
import { gatherLines, type ReadShader, type SourceLine } from "./source.ts";
import type { Uniform } from "./uniform.ts";

const MARKER = /\/\*@(\d+)\*\//g;
const MAX_ARRAY_LENGTH = 4096;

interface ParserError {
  found?: string | null;
  location?: { start: { line: number; offset: number } };
}

/** Preprocessed code in which markers say where each line came from, since the preprocessor loses line numbers. */
class Stage {
  readonly code: string;

  constructor(private readonly lines: readonly SourceLine[]) {
    const marked = lines.map(({ code }, index) =>
      /^\s*(#|$)/.test(code) || lines[index - 1]?.code.endsWith("\\") ? code : `/*@${index}*/${code}`,
    );
    try {
      this.code = preprocess(`${marked.join("\n")}\n`, {
        preserveComments: true,
        defines: { GL_ES: "1", __VERSION__: "300" },
      });
    } catch (error) {
      const { path, line } = lines[((error as ParserError).location?.start.line ?? 1) - 1] ?? lines[lines.length - 1];
      throw new FileError(path, "A preprocessor directive here is wrong, or an #if has no #endif.", line);
    }
  }

  lineAt(offset: number): SourceLine {
    return this.lines[Number.parseInt(this.code.slice(this.code.lastIndexOf("/*@", offset) + 3), 10) || 0];
  }

  /** The code with the markers blanked, at the same offsets. */
  get plain(): string {
    return this.code.replace(MARKER, (marker) => " ".repeat(marker.length));
  }
}

function stagesOf({ vertex, fragment }: ProgramObjects, read: ReadShader): Stage[] {
  return [vertex, fragment].filter((paths) => paths.length > 0).map((paths) => new Stage(gatherLines(paths, read)));
}

/** The uniforms that a material can set, in the order declared, and warnings about their hints. */
export function discoverUniforms(
  objects: ProgramObjects,
  read: ReadShader,
): { uniforms: Uniform[]; problems: Problem[] } {
  const uniforms = new Map<string, Uniform>();
  const problems: Problem[] = [];
  for (const stage of stagesOf(objects, read)) {
    const code = stage.plain;
    const lengthOf = (size: string): number =>
      Number(new RegExp(`\\bconst\\s+int\\s+${size.replace(/\W/g, "")}\\s*=\\s*(\\d+)`).exec(code)?.[1] ?? size);
    const declare = (prefix: string, type: string, declarators: string, offset: number): void => {
      const { path, line, comment = "" } = stage.lineAt(offset);
      for (const [, name, size] of declarators.matchAll(/(\w+)\s*(?:\[([^\]]*)\])?/g)) {
        if (ENGINE_UNIFORMS[prefix + name] === type || name.startsWith("diorama")) continue;
        const length = size === undefined ? undefined : lengthOf(size);
        if (length !== undefined && !(length > 0 && length <= MAX_ARRAY_LENGTH)) {
          throw new FileError(path, `The length of ${name} must be a number from 1 to ${MAX_ARRAY_LENGTH}.`, line);
        }
        const struct = new RegExp(`(\\bstruct\\s+${type}\\s*\\{)([^}]*)\\}`).exec(code);
        if (struct && struct.index + struct[0].length <= offset) {
          for (const element of length ? Array.from({ length }, (_, at) => `${name}[${at}]`) : [name]) {
            for (const member of struct[2].matchAll(/(?:(?:low|medium|high)p\s+)?(\w+)([^;]*);/g)) {
              const end = struct.index + struct[1].length + member.index + member[0].length;
              declare(`${prefix}${element}.`, member[1], member[2], end - 1);
            }
          }
        } else if (!uniforms.has(prefix + name) || comment.includes("@")) {
          const warn = (message: string): void => void problems.push({ severity: "warning", path, line, message });
          uniforms.set(prefix + name, describeUniform({ name: prefix + name, type, length }, comment, warn));
        }
      }
    };
    for (const { 0: whole, 1: type, 2: declarators, index } of code.matchAll(UNIFORM_DECLARATION)) {
      declare("", type, declarators, index + whole.length - 1);
    }
  }
  return { uniforms: [...uniforms.values()], problems };
}

/** Throws a `FileError` at the first syntax error. */
export function checkSyntax(objects: ProgramObjects, read: ReadShader): void {
  for (const stage of stagesOf(objects, read)) {
    try {
      parse(stage.plain, { quiet: true });
    } catch (error) {
      const { location, found } = error as ParserError;
      if (!location) throw error;
      const { path, line } = stage.lineAt(location.start.offset);
      throw new FileError(path, `Syntax error: unexpected ${found ? `"${found}"` : "end of file"}.`, line);
    }
  }
}
