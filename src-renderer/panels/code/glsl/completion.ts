import { type editor, languages, type Position, Range } from "monaco-editor/editor";
import { ENGINE_INPUTS } from "../../../../engine/shader/glsl/language.ts";
import { HINTS } from "../../../../engine/shader/hints.ts";
import { ENGINE_INCLUDES } from "../../../../engine/shader/includes.ts";
import { type Described, Outline, swizzlesOf } from "../../../../engine/shader/outline.ts";
import { splitLines } from "../../../../engine/shader/source.ts";
import type { StageName } from "../../../../engine/shader/stage.ts";
import { KEYWORDS } from "../../../../engine/shader/tokens.ts";
import { catalog } from "../../../state/assets.ts";
import { pathOf } from "../models.ts";
import { type Context, contextAt } from "./context.ts";

type Item = Omit<languages.CompletionItem, "range">;

const Kind = languages.CompletionItemKind;
const KINDS = {
  variable: Kind.Variable,
  parameter: Kind.Variable,
  function: Kind.Function,
  struct: Kind.Struct,
  member: Kind.Field,
  macro: Kind.Constant,
};
const SIZES = ["2", "3", "4"];
const TYPES = [
  ...["void", "bool", "int", "uint", "float", "sampler2D", "samplerCube"],
  ...["vec", "ivec", "uvec", "bvec", "mat"].flatMap((kind) => SIZES.map((size) => kind + size)),
];
const DIRECTIVES = ["include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif"];
const NOT_FOR: Record<StageName, RegExp> = { vertex: /vertex|surface|scene|sprite/, fragment: /vertex|mesh|skinning/ };

const word = (label: string, kind: languages.CompletionItemKind): Item => ({ label, kind, insertText: label });

/** Monaco sorts equal matches by `rank`: the user's own names, then the engine's, then the language's. */
function itemOf({ name, kind, type, text, help }: Described, rank: number): Item {
  const label = { label: name, description: type };
  return { label, kind: KINDS[kind], insertText: name, detail: text, documentation: help, sortText: rank + name };
}

const outlines = new Map<string, Outline>();

function globalsOf(code: string): Described[] {
  if (!outlines.has(code)) outlines.set(code, new Outline(splitLines("", code)));
  return outlines.get(code)?.symbols.filter(({ scopeEnd }) => scopeEnd === Infinity) ?? [];
}

/** What the engine has that the stage has not asked for yet. Picking one adds its declaration or its include. */
function offers(model: editor.ITextModel, { stage }: Context, { lineNumber }: Position, declares: boolean): Item[] {
  const above = model.getLinesContent().slice(0, lineNumber - 1);
  const adding = (text: string, after: RegExp): Partial<Item> => {
    const line = above.findLastIndex((code) => after.test(code)) + 2;
    return { additionalTextEdits: [{ range: new Range(line, 1, line, 1), text: `${text}\n` }] };
  };
  const inputs = globalsOf(ENGINE_INPUTS.both + ENGINE_INPUTS[stage]).map((symbol) => ({
    ...itemOf(symbol, 2),
    ...(!declares && adding(`${symbol.text};`, /^(#version|#include|(uniform|in)\s.*;)/)),
  }));
  const functions = Object.entries(ENGINE_INCLUDES)
    .filter(([name]) => !declares && !NOT_FOR[stage].test(name))
    .flatMap(([name, code]) =>
      globalsOf(code)
        .filter(({ kind }) => kind === "function")
        .map((symbol) => ({
          ...itemOf(symbol, 2),
          label: { label: symbol.name, description: name },
          ...adding(`#include ${name}`, /^#(version|include)/),
        })),
    );
  return [...inputs, ...functions];
}

function relativePath(from: string, to: string): string {
  const [folders, parts] = [from.split("/").slice(0, -1), to.split("/")];
  const shared = [...folders, ""].findIndex((folder, at) => folder !== parts[at]);
  return [...folders.slice(shared).map(() => ".."), ...parts.slice(shared)].join("/");
}

function includeItems(path: string, opener: string): Item[] {
  if (opener === "<") return Object.keys(ENGINE_INCLUDES).map((name) => word(name.slice(1), Kind.Module));
  const others = catalog.entries.filter((entry) => entry.path.endsWith(".glsl") && entry.path !== path);
  return others.map((entry) => word(`${relativePath(path, entry.path)}"`, Kind.File));
}

function hintItems(): Item[] {
  return Object.entries(HINTS).map(([name, { form, help }]) => ({
    label: { label: name, description: form },
    kind: Kind.Property,
    insertText: form.includes("(") ? `${name}($1)` : name,
    insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
    documentation: help,
  }));
}

function codeItems(model: editor.ITextModel, position: Position, before: string): Item[] {
  const context = contextAt(model, position);
  const { outline, offset } = context;
  if (offset === undefined || /(?<!\w)\d[\w.]*$/.test(before)) return [];
  const typed = /\w*$/.exec(before)?.[0].length ?? 0;
  if (/\.\w*$/.test(before)) {
    const base = outline.expressionTo(outline.tokens.findIndex(({ end }) => end === offset - typed) - 1);
    if (!base || base.isArray) return base ? [word("length()", Kind.Method)] : [];
    const swizzles = swizzlesOf(base.type).map((name, at) => ({ ...word(name, Kind.Field), sortText: `${at + 10}` }));
    return [...swizzles, ...outline.membersOf(base.type).map((member) => itemOf(member, 0))];
  }
  const visible = outline.visibleAt(offset).filter((symbol) => symbol.offset !== offset - typed || !symbol.place.path);
  const items = [
    ...visible.map((symbol) => itemOf(symbol, symbol.place.path === context.path ? 0 : 1)),
    ...offers(model, context, position, /^\s*(uniform|in)\s/.test(before)),
    ...TYPES.map((name) => word(name, Kind.TypeParameter)),
    ...KEYWORDS.map((name) => word(name, Kind.Keyword)),
  ];
  const firsts = new Map(items.reverse().map((item) => [item.insertText, item]));
  return [...firsts.values()].filter(({ insertText }) => !/^dioram/i.test(insertText));
}

export const completion: languages.CompletionItemProvider = {
  triggerCharacters: [".", "@", "#", "<", '"'],
  provideCompletionItems(model, position, { triggerCharacter }) {
    const { lineNumber, column } = position;
    const before = model.getLineContent(lineNumber).slice(0, column - 1);
    const replacing = (items: Item[], typed: string, end = column): languages.CompletionList => {
      const range = new Range(lineNumber, column - typed.length, lineNumber, end);
      return { suggestions: items.map((item) => ({ ...item, range })) };
    };
    const typed = /\w*$/.exec(before)?.[0] ?? "";
    const [, opener, name] = /^\s*#\s*include\s*([<"])([^>"]*)$/.exec(before) ?? [];
    if (opener) return replacing(includeItems(pathOf(model.uri), opener), name, model.getLineMaxColumn(lineNumber));
    if (/^\s*#\s*\w*$/.test(before))
      return replacing(
        DIRECTIVES.map((it) => word(it, Kind.Keyword)),
        typed,
      );
    if (/\/\/(.*\s)?@\w*$/.test(before)) return replacing(hintItems(), typed);
    return replacing(triggerCharacter && triggerCharacter !== "." ? [] : codeItems(model, position, before), typed);
  },
};
