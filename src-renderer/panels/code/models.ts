// A Monaco model for each file that is open, or that a definition leads to.

import * as monaco from "monaco-editor/editor";
import { isEnginePath, textOf } from "../../../engine/shader/source.ts";
import { documentAt, documentChanged, openText } from "../../state/documents.ts";
import { allProblems, useProblems } from "../../state/messages.ts";
import { readShader } from "../../state/shader-sources.ts";
import { TextDocument } from "../../state/text-document.ts";

type Model = monaco.editor.ITextModel;

const ENGINE_FOLDER = "/diorama/";
const ASSETS_FOLDER = "/assets/";

export function uriOf(path: string): monaco.Uri {
  return monaco.Uri.file(isEnginePath(path) ? `/${path.slice(1, -1)}` : ASSETS_FOLDER + path);
}

export function pathOf({ path }: monaco.Uri): string {
  return path.startsWith(ENGINE_FOLDER) ? `<${path.slice(1)}>` : path.slice(ASSETS_FOLDER.length);
}

/** Whether it is a file that the Code panel can show, and not one of TypeScript's or a package's. */
export function isOurs({ path }: monaco.Uri): boolean {
  return path.startsWith(ENGINE_FOLDER) || path.startsWith(ASSETS_FOLDER);
}

export const ENGINE_TYPES = "<diorama/diorama.d.ts>";

/** Of every script and of `ENGINE_TYPES`, once a script has been opened. */
export const savedTexts = new Map<string, string>();

function currentText(path: string): string {
  return (documentAt(path) ? undefined : savedTexts.get(path)) ?? textOf(path, readShader) ?? "";
}

function showMarkers(): void {
  // The TypeScript service marks its own.
  const { library = [], types: _types, ...live } = useProblems.getState();
  // The library's lines are those of the saved text.
  const problems = allProblems({ ...live, library: library.filter(({ path }) => !documentAt(path)?.isDirty) });
  for (const model of monaco.editor.getModels()) {
    const markers = problems
      .filter(({ path }) => path === pathOf(model.uri))
      .map(({ severity, message, line: wanted = 1 }) => {
        const line = Math.min(wanted, model.getLineCount());
        const text = model.getLineContent(line);
        // A driver's message starts with the word at fault, and a hint's holds the hint.
        const [, quoted, hint] = /^'(\w+)'|(@\w+)/.exec(message) ?? [];
        const word = quoted ?? hint;
        const at = word ? text.search(new RegExp(`(?<!\\w)${word}\\b`)) : -1;
        return {
          severity: severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
          message,
          startLineNumber: line,
          endLineNumber: line,
          startColumn: at >= 0 ? at + 1 : model.getLineFirstNonWhitespaceColumn(line) || 1,
          endColumn: at >= 0 ? at + 1 + word.length : text.length + 1,
        };
      });
    monaco.editor.setModelMarkers(model, "diorama", markers);
  }
}
useProblems.subscribe(showMarkers);

/** A change from elsewhere, such as from the disk, is an edit that can be undone. */
function follow(model: Model, text: string): void {
  const lines = (whole: string): string => whole.replace(/\r\n?/g, "\n");
  if (lines(model.getValue()) === lines(text)) return;
  model.pushStackElement();
  model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => null);
  model.pushStackElement();
}

let isFollowing = false;

function catchUp(model: Model): void {
  isFollowing = true;
  follow(model, currentText(pathOf(model.uri)));
  isFollowing = false;
}

documentChanged.on(({ path }) => {
  const model = monaco.editor.getModel(uriOf(path));
  if (model) catchUp(model);
});

/** The model of a file under `assets/` or of an engine include. It and the open document keep each other's text. */
export function modelOf(path: string): Model {
  const known = monaco.editor.getModel(uriOf(path));
  if (known) {
    catchUp(known);
    return known;
  }
  return monaco.editor.createModel(
    currentText(path),
    isEnginePath(path) && path !== ENGINE_TYPES ? "glsl" : undefined,
    uriOf(path),
  );
}

// The TypeScript service makes models too, for the files that definitions lead to.
monaco.editor.onDidCreateModel((model) => {
  const path = pathOf(model.uri);
  if (!isOurs(model.uri) || isEnginePath(path)) return;
  model.onDidChangeContent(() => {
    if (isFollowing) return;
    const [document, text] = [documentAt(path), model.getValue()];
    if (document instanceof TextDocument) document.text = text;
    // Peeking at a definition lets one edit a file that is not open.
    else openText(path).then((opened) => Object.assign(opened, { text }));
  });
  showMarkers();
});
