import { preprocess } from "@shaderfrog/glsl-parser/preprocessor/index.js";
import { FileError } from "../core/problem.ts";
import type { SourceLine } from "./source.ts";

export interface ParserError {
  found?: string | null;
  location?: { start: { line: number; offset: number } };
}

const MAX_EXPANDED_LENGTH = 8_000_000;
const TOO_LONG = `With its macros expanded, this stage is longer than ${MAX_EXPANDED_LENGTH} characters.`;
const MARKER = /\/\*@(\d+)\*\//g;
const DEFINES = { GL_ES: "1", GL_FRAGMENT_PRECISION_HIGH: "1", __VERSION__: "300", __LINE__: "1", __FILE__: "0" };

/** The live code of a stage, with macros expanded. Markers carry each line's origin, which the preprocessor loses. */
export class Preprocessed {
  readonly code: string;
  readonly #marked: string;

  /** Code lines that `keeps` refuses are left out, which saves time. Directives always count. */
  constructor(
    private readonly all: readonly SourceLine[],
    keeps: (line: SourceLine, index: number) => boolean,
  ) {
    const texts: string[] = [];
    const origins: SourceLine[] = [];
    for (let index = 0; index < all.length; index++) {
      const first = index;
      let { code } = all[index];
      while (code.endsWith("\\") && index + 1 < all.length) code = code.slice(0, -1) + all[++index].code;
      // Any other directive stays as code, so that it is a fault only where it is live.
      const isDirective = /^\s*#\s*(define|undef|if|ifn?def|elif|else|endif)\b/.test(code);
      if (/^\s*(#\s*(pragma\b.*|line\b.*)?)?$/.test(code) || !(isDirective || keeps(all[first], first))) continue;
      // The preprocessor would take the end of "2.e3" for a name.
      code = code.replace(/\b\d+\.(?=[ef])/gi, (number) => `${number}0`);
      // It also misreads an empty #else, so a directive is followed by a line with just a marker.
      for (const text of isDirective
        ? [code.trim().replace(/^#\s*/, "#"), `/*@${first}*/`]
        : [`/*@${first}*/${code}`]) {
        texts.push(text);
        origins.push(all[first]);
      }
    }
    try {
      this.#marked = preprocess(`${texts.join("\n")}\n`, { preserveComments: true, defines: DEFINES });
    } catch (error) {
      const { path, line } = origins[((error as ParserError).location?.start.line ?? 0) - 1] ?? origins.at(-1);
      if (error instanceof RangeError)
        throw new FileError(path, "Its macros expand too far, or are nested too deeply.");
      throw new FileError(path, "A preprocessor directive here is wrong, or an #if has no #endif.", line);
    }
    if (this.#marked.length > MAX_EXPANDED_LENGTH) throw new FileError(all[all.length - 1].path, TOO_LONG);
    this.code = this.#marked.replace(MARKER, (marker) => " ".repeat(marker.length));
  }

  lineAt(offset: number): SourceLine {
    const start = this.#marked.lastIndexOf("/*@", offset) + 3;
    return this.all[Number.parseInt(this.#marked.slice(start, start + 8), 10) || 0];
  }
}
