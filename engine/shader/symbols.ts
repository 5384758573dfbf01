// The names that GLSL code declares, and where each can be seen.

import { after, DIRECTIVE, endOf, isName, type Token, TYPE } from "./tokens.ts";

export interface GlslSymbol {
  name: string;
  kind: "variable" | "parameter" | "function" | "struct" | "member" | "macro";
  /** Of one element if it is an array, and of a function's result. */
  type: string;
  isArray?: boolean;
  /** As it would be declared. */
  text: string;
  /** Of its name. */
  offset: number;
  /** It can be seen from its name up to here. */
  scopeEnd: number;
  parameters?: string[];
  /** A function that has no body here. */
  isPrototype?: boolean;
  /** The struct that has this member. */
  owner?: string;
}

const QUALIFIER = /^(uniform|const|in|out|inout|flat)$/;
const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

function macrosIn(code: string): GlslSymbol[] {
  return [...code.matchAll(DIRECTIVE)].flatMap(({ 0: whole, index }): GlslSymbol[] => {
    const [, lead, name, list] = /^(\s*#\s*define\s+)(\w+)(?:\(([^)]*)\))?/.exec(whole) ?? [];
    if (!name) return [];
    const parameters = list?.split(",").map(tidy);
    const offset = index + lead.length;
    return [{ name, kind: "macro", type: "", text: tidy(whole), offset, scopeEnd: Infinity, parameters }];
  });
}

/** Two names in a row are always a type and what it declares, so nothing more needs parsing. */
export function symbolsIn(code: string, tokens: readonly Token[]): GlslSymbol[] {
  const symbols = macrosIn(code);
  const textAt = (at: number | undefined): string | undefined => tokens[at ?? -1]?.text;
  const slice = (from: number, to: number): string => tidy(code.slice(tokens[from].start, tokens[to].end));
  /** The name of the struct whose body opens here. */
  const structAt = (open: number | undefined): string | undefined => {
    if (open === undefined || textAt(open) !== "{") return undefined;
    return textAt(open - 2) === "struct" ? textAt(open - 1) : textAt(open - 1) === "struct" ? `@${open}` : undefined;
  };

  for (const [at, token] of tokens.entries()) {
    const { within } = token;
    const type = token.text === "}" ? structAt(token.partner) : isName(token) ? token.text : undefined;
    if (!type || textAt(at - 1) === ".") continue;
    const isInHeader = textAt(within) === "(";
    const last = within === undefined ? -1 : endOf(tokens, isInHeader ? after(tokens, within) : within);
    const scopeEnd = tokens[last]?.end ?? Infinity;
    if (textAt(at - 1) === "struct") {
      const text = slice(at - 1, Math.min(after(tokens, at + 1), tokens.length) - 1);
      symbols.push({ name: type, kind: "struct", type, text, offset: token.start, scopeEnd });
      continue;
    }
    const first = textAt(at + 1) === "[" ? after(tokens, at + 1) : at + 1;
    if (!isName(tokens[first]) || TYPE.test(tokens[first].text)) continue;
    if (textAt(first + 1) === "(") {
      if (within !== undefined) continue;
      const close = tokens[first + 1].partner as number;
      const list = code.slice(tokens[first + 1].end, tokens[close].start);
      const parameters = /^\s*(void)?\s*$/.test(list) ? [] : list.split(",").map(tidy);
      const { text: name, start: offset } = tokens[first];
      const text = `${slice(at, first)}(${parameters.join(", ")})`;
      const isPrototype = textAt(close + 1) === ";";
      symbols.push({ name, kind: "function", type, text, offset, scopeEnd, parameters, isPrototype });
      continue;
    }
    const owner = structAt(within);
    const kind = owner ? "member" : isInHeader && tokens[within ?? 0].within === undefined ? "parameter" : "variable";
    const qualifiers = [at - 2, at - 1].map(textAt).filter((text) => QUALIFIER.test(text ?? ""));
    for (let next = first; next < tokens.length && !";}){".includes(tokens[next].text); next = after(tokens, next)) {
      if (next > first && (textAt(next - 1) !== "," || !isName(tokens[next]))) continue;
      const hasSize = textAt(next + 1) === "[";
      const { text: name, start: offset } = tokens[next];
      const typeText = token.text === "}" ? type : slice(at, first - 1);
      const text = [...qualifiers, typeText, hasSize ? slice(next, after(tokens, next + 1) - 1) : name].join(" ");
      symbols.push({ name, kind, type, isArray: hasSize || first > at + 1, text, offset, scopeEnd, owner });
      if (kind === "parameter") break;
    }
  }
  return symbols;
}
