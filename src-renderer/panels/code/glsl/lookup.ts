// Hover, signatures and go to definition: all that starts from a name in the code.

import { type editor, type languages, type Position, Range } from "monaco-editor/editor";
import { ENGINE_INPUTS } from "../../../../engine/shader/glsl/language.ts";
import { HINTS } from "../../../../engine/shader/hints.ts";
import { type Described, Outline } from "../../../../engine/shader/outline.ts";
import { includedBy, splitLines, textOf } from "../../../../engine/shader/source.ts";
import { readShader } from "../../../state/shader-sources.ts";
import { modelOf, pathOf } from "../models.ts";
import { contextAt, plainMarkdown } from "./context.ts";

const inputs = new Outline(splitLines("", Object.values(ENGINE_INPUTS).join("")));
const asCode = (text: string): { value: string } => ({ value: `\`\`\`glsl\n${text}\n\`\`\`` });

/** A function's overloads. A prototype counts only where there is no definition. */
function overloadsOf(outline: Outline, offset: number, wanted: string): Described[] {
  const all = outline.visibleAt(offset).filter(({ name, parameters }) => name === wanted && parameters);
  const defined = all.filter(({ isPrototype }) => !isPrototype);
  return defined.length > 0 ? defined : all;
}

function symbolsAt(model: editor.ITextModel, position: Position): { symbols: Described[]; type?: string } {
  const { outline, offset } = contextAt(model, position);
  if (offset === undefined) return { symbols: [] };
  // Directives have no tokens, but the names in them mean something too.
  const word = model.getWordAtPosition(position)?.word;
  const at = outline.nameAt(offset);
  const { symbol, type } = outline.expressionTo(at) ?? {};
  const found = at < 0 ? outline.visibleAt(offset).find(({ name }) => name === word) : symbol;
  if (found?.kind === "function") return { symbols: overloadsOf(outline, offset, found.name) };
  return { symbols: found ? [found] : [], type };
}

export const hover: languages.HoverProvider = {
  provideHover(model, position) {
    const { word = "", startColumn = 1 } = model.getWordAtPosition(position) ?? {};
    if (model.getLineContent(position.lineNumber)[startColumn - 2] === "@" && Object.hasOwn(HINTS, word)) {
      const { form, help } = HINTS[word as keyof typeof HINTS];
      return { contents: [asCode(`// ${form}`), plainMarkdown(help)] };
    }
    const { symbols, type } = symbolsAt(model, position);
    if (symbols.length === 0) return type ? { contents: [asCode(`${type} ${word}`)] } : undefined;
    const [{ text, place }] = symbols;
    const help =
      symbols.find((symbol) => symbol.help)?.help ?? inputs.symbols.find((input) => input.text === text)?.help;
    const origin = place.path !== pathOf(model.uri) && place.path;
    const notes = [help, origin].flatMap((note) => (note ? plainMarkdown(note) : []));
    return { contents: [asCode([...new Set(symbols.map((symbol) => symbol.text))].join("\n")), ...notes] };
  },
};

export const signatures: languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: ["(", ","],
  provideSignatureHelp(model, position) {
    const { outline, offset } = contextAt(model, position);
    const call = offset === undefined ? undefined : outline.callAt(offset);
    if (!call) return undefined;
    const { name, argument } = call;
    const members = outline.membersOf(name).map(({ text }) => text);
    const forms = [
      ...overloadsOf(outline, offset as number, name),
      ...(members.length > 0 ? [{ text: `${name}(${members.join(", ")})`, parameters: members, help: "" }] : []),
    ];
    const all = forms.map(({ text, parameters = [], help }) => ({
      label: text,
      documentation: help,
      parameters: parameters.map((label) => ({ label })),
    }));
    const activeSignature = Math.max(
      0,
      all.findIndex(({ parameters }) => parameters.length > argument),
    );
    return all.length > 0
      ? { value: { signatures: all, activeSignature, activeParameter: argument }, dispose() {} }
      : undefined;
  },
};

function includeAt(model: editor.ITextModel, line: number): string | undefined {
  try {
    return includedBy({ path: pathOf(model.uri), line, code: model.getLineContent(line) });
  } catch {
    // A malformed include leads nowhere, and has its marker.
    return undefined;
  }
}

export const definition: languages.DefinitionProvider = {
  provideDefinition(model, position) {
    const included = includeAt(model, position.lineNumber);
    const places = included
      ? [{ path: included, line: 1, column: 1 }]
      : symbolsAt(model, position).symbols.map(({ place }) => place);
    const place = places.find(({ path }) => textOf(path, readShader) !== undefined);
    // Monaco shows a line of the target while the pointer is over the link, so that needs a model.
    return (
      place && { uri: modelOf(place.path).uri, range: new Range(place.line, place.column, place.line, place.column) }
    );
  },
};
