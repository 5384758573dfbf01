// What the code editor asks about a stage: which names exist at a place, what they are, and what an expression's type is.

import { firstWhere } from "../core/search.ts";
import { BUILT_INS } from "./glsl/language.ts";
import { joinCode, type SourceLine, splitLines } from "./source.ts";
import { type GlslSymbol, symbolsIn } from "./symbols.ts";
import { after, isName, type Token, tokenize } from "./tokens.ts";
import { scalarOf, sizeOf } from "./uniform.ts";

/** Lines and columns count from 1. */
export interface Place {
  path: string;
  line: number;
  column: number;
}

export interface Described extends GlslSymbol {
  place: Place;
  /** The comment on its line, or else the one just above. */
  help: string;
}

export interface Expression {
  /** Indices of tokens. */
  first: number;
  last: number;
  type: string;
  isArray?: boolean;
  /** What its last name refers to. A swizzle has nothing. */
  symbol?: Described;
}

function vectorOf(type: string, size: number): string {
  const scalar = scalarOf(type);
  return size === 1 ? scalar : `${scalar === "float" ? "" : scalar[0]}vec${size}`;
}

export class Outline {
  readonly code: string;
  readonly tokens: readonly Token[];
  readonly symbols: readonly Described[];
  readonly #starts: number[] = [];

  constructor(readonly lines: readonly SourceLine[]) {
    this.code = joinCode(lines);
    let start = 0;
    for (const { code } of lines) {
      this.#starts.push(start);
      start += code.length + 1;
    }
    this.tokens = tokenize(this.code);
    this.symbols = symbolsIn(this.code, this.tokens).map((symbol) => ({
      ...symbol,
      place: this.placeOf(symbol.offset),
      help: this.#helpAt(this.#lineIndexOf(symbol.offset), symbol.scopeEnd === Infinity),
    }));
  }

  placeOf(offset: number): Place {
    const index = this.#lineIndexOf(offset);
    const { path, line } = this.lines[index];
    return { path, line, column: offset - this.#starts[index] + 1 };
  }

  /** Undefined in a comment, or in a file that the stage does not have. */
  offsetOf({ path, line, column }: Place): number | undefined {
    const index = this.lines.findIndex(
      (it) => it.path === path && it.line === line && !it.code.includes("DIORAMA_INC"),
    );
    return index >= 0 && column - 1 <= this.lines[index].code.length ? this.#starts[index] + column - 1 : undefined;
  }

  /** The index of the name that touches an offset, or -1. */
  nameAt(offset: number): number {
    return this.tokens.findIndex((token) => token.start <= offset && offset <= token.end && isName(token));
  }

  /** The innermost first, and GLSL's own last. A function that is defined further on counts too. */
  visibleAt(offset: number): Described[] {
    const isVisible = ({ kind, offset: start, scopeEnd }: Described): boolean =>
      kind === "function" || (kind !== "member" && start <= offset && offset <= scopeEnd);
    const own = this.symbols.filter(isVisible).sort((a, b) => a.scopeEnd - b.scopeEnd || 0);
    return [...own, ...builtIns().symbols.filter(({ scopeEnd }) => scopeEnd === Infinity)];
  }

  membersOf(type: string): Described[] {
    return this.symbols.filter(({ owner }) => owner === type);
  }

  /** The chain of names, subscripts and calls that ends at a token, as far as its type can be told. */
  expressionTo(last: number): Expression | undefined {
    const { tokens } = this;
    const token = tokens[last];
    if (token?.text === "]" && token.partner !== undefined) {
      const base = this.expressionTo(token.partner - 1);
      if (!base) return undefined;
      const part = vectorOf(base.type, base.type.startsWith("mat") ? Number(base.type.at(-1)) : 1);
      return { ...base, last, type: base.isArray ? base.type : part, isArray: false };
    }
    if (token?.text === ")" && token.partner !== undefined) {
      const callee = tokens[token.partner - 1];
      const type = isName(callee) && (this.expressionTo(token.partner - 1)?.type ?? callee.text);
      return type ? { first: token.partner - 1, last, type } : undefined;
    }
    if (!isName(token)) return undefined;
    const declared = this.symbols.find(({ offset }) => offset === token.start);
    let first = last;
    let symbol = declared;
    if (tokens[last - 1]?.text === ".") {
      const base = this.expressionTo(last - 2);
      if (!base) return undefined;
      first = base.first;
      if (/vec[\dN]$/.test(base.type) && /^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/.test(token.text)) {
        return { first, last, type: vectorOf(base.type, token.text.length) };
      }
      symbol = this.membersOf(base.type).find(({ name }) => name === token.text);
    } else symbol ??= this.visibleAt(token.start).find(({ name }) => name === token.text);
    return symbol && { first, last, type: symbol.type, isArray: symbol.isArray, symbol };
  }

  /** The name of the function whose arguments surround an offset, and which of them it is in. */
  callAt(offset: number): { name: string; argument: number } | undefined {
    const { tokens } = this;
    const before = tokens.findLastIndex(({ end }) => end <= offset);
    let open = tokens[before]?.text === "(" ? before : tokens[before]?.within;
    while (open !== undefined && !(tokens[open].text === "(" && isName(tokens[open - 1]))) open = tokens[open].within;
    if (open === undefined) return undefined;
    let argument = 0;
    for (let at = open + 1; at <= before; at = after(tokens, at)) if (tokens[at].text === ",") argument++;
    return { name: tokens[open - 1].text, argument };
  }

  #lineIndexOf(offset: number): number {
    return firstWhere(this.#starts, (start) => start > offset) - 1;
  }

  #helpAt(index: number, looksAbove: boolean): string {
    const comments = [this.lines[index].comment ?? ""];
    for (let at = index - 1; looksAbove && !this.lines[index].comment && this.lines[at]?.comment; at--) {
      if (this.lines[at].code.trim()) break;
      comments.unshift(this.lines[at].comment as string);
    }
    return comments.join(" ").replace(/\s+/g, " ").trim();
  }
}

/** The parts that a vector type has, for completing a swizzle. */
export function swizzlesOf(type: string): string[] {
  if (!/vec[\dN]$/.test(type)) return [];
  const size = type.endsWith("N") ? 4 : sizeOf(type);
  return ["xyzw", "rgba"].flatMap((all) => {
    const letters = all.slice(0, size);
    return [...letters, ...[2, 3, 4].filter((count) => count <= size).map((count) => letters.slice(0, count))];
  });
}

let known: Outline | undefined;

/** GLSL's own functions and variables. */
export function builtIns(): Outline {
  known ??= new Outline(splitLines("", BUILT_INS));
  return known;
}
