import { type ReactNode, useEffect, useRef, useState } from "react";
import { useCode } from "../../state/code.ts";
import { createEditor, modelOf } from "./monaco.ts";

export default function CodeEditor(): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ReturnType<typeof createEditor>>();
  const { active, target } = useCode();

  useEffect(() => {
    const created = createEditor(container.current as HTMLElement);
    setEditor(created);
    return () => created.dispose();
  }, []);

  useEffect(() => {
    if (!editor || !active) return;
    editor.setModel(modelOf(active));
    if (target?.line) {
      editor.setPosition({ lineNumber: target.line, column: 1 });
      editor.revealLineInCenter(target.line);
    }
    editor.focus();
  }, [editor, active, target]);

  return <div ref={container} className="code-editor" />;
}
