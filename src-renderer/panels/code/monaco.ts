// Loaded when the first file is opened, because it is most of the editor's code.

import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { openCode } from "../../state/code.ts";
import { themeToken } from "../../ui/theme.ts";
import { registerGlsl } from "./glsl/register.ts";
import { isOurs, pathOf } from "./models.ts";
import { followTheme } from "./theme.ts";
import { registerTypeScript } from "./typescript.ts";

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === "typescript" ? new TypeScriptWorker() : new EditorWorker()),
};
registerGlsl();
registerTypeScript();
followTheme();

monaco.editor.registerEditorOpener({
  async openCodeEditor(_source, uri, at) {
    if (!isOurs(uri)) return false;
    const start = at && ("lineNumber" in at ? at : monaco.Range.getStartPosition(at));
    await openCode(pathOf(uri), start?.lineNumber, start?.column);
    return true;
  },
});

export function createEditor(container: HTMLElement): monaco.editor.IStandaloneCodeEditor {
  const fontFamily = themeToken("--code-font");
  document.fonts.load(`12px ${fontFamily}`).then(() => monaco.editor.remeasureFonts());
  // Outside the panel, which would clip hovers and suggestions.
  const overflowWidgetsDomNode = Object.assign(document.createElement("div"), {
    className: "monaco-editor code-popups",
  });
  document.body.append(overflowWidgetsDomNode);
  const editor = monaco.editor.create(container, {
    model: null,
    automaticLayout: true,
    fontFamily,
    fontSize: 12,
    lineHeight: 19,
    tabSize: 2,
    minimap: { enabled: false },
    lineNumbersMinChars: 3,
    scrollBeyondLastLine: false,
    padding: { top: 8 },
    wordWrap: "on",
    wordWrapBreakAfterCharacters: " \t",
    wordWrapBreakBeforeCharacters: "",
    wrappingIndent: "deepIndent",
    fixedOverflowWidgets: true,
    overflowWidgetsDomNode,
    scrollbar: { verticalScrollbarSize: 8, useShadows: false },
    stickyScroll: { enabled: false },
  });
  editor.onDidDispose(() => overflowWidgetsDomNode.remove());
  return editor;
}
