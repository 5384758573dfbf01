// Loaded when the first file is opened, because it is most of the editor's code.

import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import { allProblems, useProblems } from "../../state/messages.ts";
import type { TextDocument } from "../../state/text-document.ts";
import { glslConfiguration, glslTokens } from "./glsl-language.ts";

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

monaco.languages.register({ id: "glsl", extensions: [".vert", ".frag", ".glsl"] });
monaco.languages.setLanguageConfiguration("glsl", glslConfiguration);
monaco.languages.setMonarchTokensProvider("glsl", glslTokens);

const token = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);

monaco.editor.defineTheme("diorama", {
  base: "vs-dark",
  inherit: true,
  rules: [
    { token: "comment", foreground: "7f8899" },
    { token: "annotation", foreground: "d9a8ff" },
    { token: "keyword", foreground: "8fa9ff" },
    { token: "type", foreground: "6fd3c3" },
    { token: "function", foreground: "f2cf87" },
    { token: "number", foreground: "f4a27c" },
    { token: "string", foreground: "a9d98a" },
  ],
  colors: { "editor.background": token("--panel"), "editor.foreground": token("--text") },
});

const models = new Map<TextDocument, monaco.editor.ITextModel>();

function showMarkers(): void {
  const problems = allProblems(useProblems.getState());
  for (const [{ path }, model] of models) {
    const markers = problems
      .filter((problem) => problem.path === path)
      .map(({ severity, message, line: wanted = 1 }) => {
        const line = Math.min(wanted, model.getLineCount());
        return {
          severity: severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
          message,
          startLineNumber: line,
          endLineNumber: line,
          startColumn: model.getLineFirstNonWhitespaceColumn(line) || 1,
          endColumn: model.getLineMaxColumn(line),
        };
      });
    monaco.editor.setModelMarkers(model, "diorama", markers);
  }
}
useProblems.subscribe(showMarkers);

/** The document's model. Each keeps the other's text. */
export function modelOf(document: TextDocument): monaco.editor.ITextModel {
  const known = models.get(document);
  if (known) return known;
  const model = monaco.editor.createModel(document.text, undefined, monaco.Uri.file(`/assets/${document.path}`));
  model.onDidChangeContent(() => {
    document.text = model.getValue();
  });
  document.changed.on(() => {
    if (model.getValue() !== document.text) model.setValue(document.text);
  });
  models.set(document, model);
  showMarkers();
  return model;
}

export function createEditor(container: HTMLElement): monaco.editor.IStandaloneCodeEditor {
  document.fonts.load(`12px ${token("--code-font")}`).then(() => monaco.editor.remeasureFonts());
  return monaco.editor.create(container, {
    model: null,
    theme: "diorama",
    automaticLayout: true,
    fontFamily: token("--code-font"),
    fontSize: 12,
    lineHeight: 19,
    tabSize: 2,
    minimap: { enabled: false },
    lineNumbersMinChars: 3,
    scrollBeyondLastLine: false,
    padding: { top: 8 },
  });
}
