// Reads the shape of GLSL code without parsing it, so that half-typed code still has one.

import { blanked } from "./source.ts";

export const TYPE = /^(?:void|bool|u?int|float|[biu]?vec[2-4]|mat[2-4](?:x[2-4])?|[iu]?sampler(?:2D|3D|Cube)\w*)$/;

export const KEYWORDS: readonly string[] = `in out inout uniform const struct if else for while do switch case default
  break continue return discard true false precision lowp mediump highp flat smooth centroid invariant layout
  location`.split(/\s+/);

export const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;

export interface Token {
  text: string;
  start: number;
  end: number;
  /** For an opening bracket, the index of the closing one, and the other way round. */
  partner?: number;
  /** The index of the innermost open bracket. */
  within?: number;
}

const OPENER_OF: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

export function isName(token: Token | undefined): token is Token {
  return token !== undefined && /^[A-Za-z_]/.test(token.text) && !KEYWORDS.includes(token.text);
}

/** Of code without comments. Directives are left out. */
export function tokenize(code: string): Token[] {
  const found = code.replace(DIRECTIVE, blanked).matchAll(/[A-Za-z_]\w*|\.?\d[\w.]*|\S/g);
  const tokens = Array.from(found, ({ 0: text, index }): Token => ({ text, start: index, end: index + text.length }));
  const open: number[] = [];
  for (const [at, token] of tokens.entries()) {
    // A brace also ends the brackets that were left open before it.
    while ("{}".includes(token.text) && open.length > 0 && tokens[open[open.length - 1]].text !== "{") {
      tokens[open.pop() as number].partner = at - 1;
    }
    if (open.length > 0 && tokens[open[open.length - 1]].text === OPENER_OF[token.text]) {
      token.partner = open.pop() as number;
      tokens[token.partner].partner = at;
    }
    token.within = open.at(-1);
    if ("([{".includes(token.text)) open.push(at);
  }
  for (const at of open) tokens[at].partner = tokens.length - 1;
  return tokens;
}

/** The index after a token, or after the whole of the brackets that it opens. */
export function after(tokens: readonly Token[], at: number): number {
  return Math.max(tokens[at]?.partner ?? at, at) + 1;
}

/** The statements directly inside the one that starts at `at`, each by its first token, and that one's last token. */
export function statementAt(tokens: readonly Token[], at: number): { inner: number[]; last: number } {
  const text = tokens[at]?.text;
  if (text === "{") {
    const [inner, last] = [[] as number[], tokens[at].partner as number];
    for (let next = at + 1; next < last; next = endOf(tokens, next) + 1) inner.push(next);
    return { inner, last };
  }
  if (text === "do") return { inner: [at + 1], last: endOfSimple(tokens, endOf(tokens, at + 1) + 1, ";") };
  if (/^(if|for|while|switch)$/.test(text)) {
    const body = after(tokens, at + 1);
    const last = endOf(tokens, body);
    const hasElse = text === "if" && tokens[last + 1]?.text === "else";
    return hasElse ? { inner: [body, last + 2], last: endOf(tokens, last + 2) } : { inner: [body], last };
  }
  return { inner: [], last: endOfSimple(tokens, at, text === "case" || text === "default" ? ":" : ";") };
}

/** The last token of the statement that starts at `at`. */
export function endOf(tokens: readonly Token[], at: number): number {
  return tokens[at]?.text === "{" ? (tokens[at].partner as number) : statementAt(tokens, at).last;
}

function endOfSimple(tokens: readonly Token[], start: number, terminator: string): number {
  let at = start;
  while (at < tokens.length && tokens[at].text !== terminator && tokens[at].text !== "}") at = after(tokens, at);
  return Math.min(tokens[at]?.text === "}" && at > start ? at - 1 : at, Math.max(tokens.length - 1, start));
}
