// Finds what faults it can with no GPU. The parser is slow and large, so only the backend uses this.

import { parse } from "@shaderfrog/glsl-parser/index.js";
import { FileError } from "../core/problem.ts";
import { adviceOn } from "./advice.ts";
import { builtIns, Outline } from "./outline.ts";
import { type ParserError, Preprocessed } from "./preprocess.ts";
import { blanked, gatherLines, isEnginePath, type ReadShader, type SourceLine } from "./source.ts";
import { type ProgramObjects, stageLines } from "./stage.ts";
import { type GlslSymbol, symbolsIn } from "./symbols.ts";
import { isName, type Token, TYPE, tokenize } from "./tokens.ts";

interface Checked {
  source: Preprocessed;
  tokens: Token[];
  /** The author's, and those of the engine's includes. */
  symbols: GlslSymbol[];
}

function refuse(source: Preprocessed, offset: number, message: string): FileError {
  const { path, line } = source.lineAt(offset);
  return new FileError(path, message, line);
}

/** These come with code that was pasted from a page, and many look like ordinary ones. */
function describeForeign(character: string): string {
  if (character === "`") return "A code fence (```) was pasted with the code. Remove it.";
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const name = /\s/.test(character)
    ? "a special space"
    : /\p{C}/u.test(character)
      ? "an invisible character"
      : `"${character}"`;
  return `This line has ${name} (${code}), which GLSL allows only in comments. Type the line again.`;
}

/** Pieces that have parsed lately. An object is checked alone, again in each program, and again after each edit. */
const parsed = new Set<string>();
const PARSED_KEPT = 4096;

/** The parser keeps about 10 KB for each character that it has read, so longer functions are cut between statements. */
const PIECE_LENGTH = 500;

interface Piece {
  start: number;
  end: number;
  /** What makes a part of a function whole. */
  before: string;
  after: string;
}

/** No more than a function at a time, so that an edit parses only its own. */
function piecesOf(code: string, tokens: readonly Token[]): Piece[] {
  const opensFunction = (at: number | undefined = 0): boolean =>
    tokens[at].text === "{" && tokens[at].within === undefined && tokens[at - 1]?.text === ")";
  const pieces: Piece[] = [];
  let open = { start: 0, before: "" };
  for (const [at, { text, within, partner, end }] of tokens.entries()) {
    const endsStatement = text === ";" && opensFunction(within) && !/^(else|while)$/.test(tokens[at + 1]?.text);
    const isCut = endsStatement && end - open.start > PIECE_LENGTH;
    if (!isCut && !(text === "}" && opensFunction(partner))) continue;
    pieces.push({ ...open, end, after: isCut ? "}" : "" });
    open = { start: end, before: isCut ? "void main() {" : "" };
  }
  return [...pieces, { ...open, end: code.length, after: "" }];
}

/** Throws a `FileError` at the first syntax error. The engine's own includes need no checking. */
function checkSyntax(lines: readonly SourceLine[]): Omit<Checked, "symbols"> {
  const source = new Preprocessed(lines, ({ path }) => !isEnginePath(path));
  const stray = /^ *#.*/m.exec(source.code);
  if (stray) throw refuse(source, stray.index, `${stray[0].trim()} stops the compile, or is no directive.`);
  const foreign = /[^\t-\r -~]|`/u.exec(source.code);
  if (foreign) throw refuse(source, foreign.index, describeForeign(foreign[0]));
  const tokens = tokenize(source.code);
  for (const { start, end, before, after } of piecesOf(source.code, tokens)) {
    // The parser follows desktop GLSL, which has more keywords and allows no semicolon after a function.
    const piece = source.code
      .slice(start, end)
      .replace(/^[\s;]+/, blanked)
      .replace(/\b(?:buffer|shared|precise)\b/g, (word) => word.toUpperCase());
    const whole = before + piece + after;
    const key = whole.replace(/\s+/g, " ").trim();
    try {
      if (key && !parsed.has(key)) parse(whole, { quiet: true });
    } catch (error) {
      const { location, found } = error as ParserError;
      if (!location) {
        throw refuse(source, start + piece.search(/\S/), "This code is nested too deeply to be read.");
      }
      const message = `Syntax error: unexpected ${found ? `"${found}"` : "end of file"}.`;
      throw refuse(source, start + location.start.offset - before.length, message);
    }
    if (parsed.size === PARSED_KEPT) parsed.clear();
    parsed.add(key);
  }
  return { source, tokens };
}

/** A name counts as declared wherever it is, so no valid code is refused. Scopes and types are left to the driver. */
function checkStage(lines: readonly SourceLine[]): Checked {
  const { source, tokens } = checkSyntax(lines);
  const engine = new Outline(lines.filter(({ path }) => isEnginePath(path)));
  const symbols = [...symbolsIn(source.code, tokens), ...engine.symbols];
  const known = new Set([...symbols, ...builtIns().symbols].map(({ name }) => name));
  for (const [at, token] of tokens.entries()) {
    const { text, start } = token;
    if (!isName(token) || known.has(text) || TYPE.test(text) || tokens[at - 1]?.text === ".") continue;
    if (/^(gl_(?!FragColor)|GL_|diorama|instanceMatrix$)/.test(text)) continue;
    throw refuse(source, start, `${text} is not declared. ${adviceOn(text)}`.trim());
  }
  return { source, tokens, symbols };
}

function checkInputs(vertex: Checked, { source, tokens, symbols }: Checked): void {
  const globalsOf = (all: GlslSymbol[], storage: string): GlslSymbol[] =>
    all.filter(({ kind, text }) => kind === "variable" && text.split(" ").includes(storage));
  const outputs = globalsOf(vertex.symbols, "out");
  for (const { name, type, offset } of globalsOf(symbols, "in")) {
    const uses = tokens.filter(
      ({ text, start }, at) => text === name && start !== offset && tokens[at - 1].text !== ".",
    );
    const isShadowed = symbols.some((other) => other.name === name && other.scopeEnd < Infinity);
    const output = outputs.find((other) => other.name === name);
    if (uses.length === 0 || isShadowed || output?.type === type) continue;
    const fault = output ? `gives it as a ${output.type}` : "has no such output";
    throw refuse(source, uses[0].start, `${name} is read here as a ${type}, but the vertex stage ${fault}.`);
  }
}

/** Throws a `FileError` at the first fault of a file and its includes, as far as they can be judged alone. */
export function checkFile(path: string, read: ReadShader): void {
  const lines = gatherLines([path], read);
  try {
    checkSyntax(lines);
  } catch (error) {
    if (!/\.glsl$/i.test(path)) throw error;
    try {
      // An include may also be statements for the inside of a function.
      checkSyntax([{ path, line: 1, code: "void main() {" }, ...lines, { path, line: 1, code: "}" }]);
    } catch {
      throw error;
    }
  }
}

/** Throws a `FileError` at the first fault. */
export function checkProgram(objects: ProgramObjects, read: ReadShader): void {
  const [vertex, fragment] = (["vertex", "fragment"] as const).map((stage) => {
    const checked = checkStage(stageLines(objects, stage, read));
    const mains = checked.symbols.filter(
      ({ name, kind, isPrototype }) => name === "main" && kind === "function" && !isPrototype,
    );
    if (mains.length === 0) throw new FileError(objects[stage][0], `The ${stage} stage has no main function.`);
    if (mains.length > 1) throw refuse(checked.source, mains[0].offset, `The ${stage} stage has two main functions.`);
    return checked;
  });
  checkInputs(vertex, fragment);
}
