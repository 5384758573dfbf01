import { editor as Monaco } from "monaco-editor/editor";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { isEnginePath } from "../../../engine/shader/source.ts";
import { useCode } from "../../state/code.ts";
import { isTypingIn } from "../../ui/typing.ts";
import { modelOf, pathOf } from "./models.ts";
import { createEditor } from "./monaco.ts";
import { useShaderPreview } from "./preview/state.ts";

/** Where each file was scrolled to, and its selection. */
const views = new Map<string, Monaco.ICodeEditorViewState | null>();

export default function CodeEditor({ path }: { path: string }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ReturnType<typeof createEditor>>();
  const target = useCode((code) => code.target);

  useEffect(() => {
    const created = createEditor(container.current as HTMLElement);
    // Only a cursor that was put somewhere probes. While typing, the preview shows the result.
    created.onDidChangeCursorPosition(({ position: { lineNumber: line, column }, reason, source }) => {
      const model = created.getModel();
      const wasPut = source === "mouse" || (source === "keyboard" && reason === Monaco.CursorChangeReason.Explicit);
      useShaderPreview.setState({ cursor: model && wasPut ? { path: pathOf(model.uri), line, column } : undefined });
    });
    created.onDidChangeModelContent(() => useShaderPreview.setState({ cursor: undefined }));
    setEditor(created);
    return () => created.dispose();
  }, []);

  useEffect(() => {
    if (!editor) return;
    editor.setModel(modelOf(path));
    editor.updateOptions({ readOnly: isEnginePath(path) });
    editor.restoreViewState(views.get(path) ?? null);
    useShaderPreview.setState({ cursor: undefined });
    return () => void views.set(path, editor.saveViewState());
  }, [editor, path]);

  useEffect(() => {
    if (!target) return;
    if (target.line) {
      const column = target.column ?? 1;
      editor?.setPosition({ lineNumber: target.line, column });
      editor?.revealLineInCenterIfOutsideViewport(target.line);
    }
    // Monaco takes a moment to load, and what the user has since begun to type elsewhere must not land in the code.
    const focused = document.activeElement;
    if (focused === target.opener || !isTypingIn(focused)) editor?.focus();
  }, [editor, target]);

  return <div ref={container} className="code-editor" />;
}
