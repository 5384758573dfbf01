import "./code.css";
import { Code, X } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { fileName } from "../../state/assets.ts";
import { closeCode, openCode, useCode } from "../../state/code.ts";
import { useDocuments } from "../../state/documents.ts";
import type { TextDocument } from "../../state/text-document.ts";
import { Empty } from "../../ui/Empty.tsx";
import { IconButton } from "../../ui/IconButton.tsx";

const CodeEditor = lazy(() => import("./CodeEditor.tsx"));

function Tab({ document, isActive }: { document: TextDocument; isActive: boolean }): ReactNode {
  const isDirty = useDocuments(() => document.isDirty);
  const path = useDocuments(() => document.path);
  return (
    <div className="code-tab">
      <button type="button" role="tab" aria-selected={isActive} title={path} onClick={() => openCode(path)}>
        {fileName(path)}
      </button>
      {isDirty && <span className="unsaved" role="img" aria-label="Unsaved" />}
      <IconButton icon={X} label={`Close ${fileName(path)}`} onClick={() => closeCode(document)} />
    </div>
  );
}

export function CodePanel(): ReactNode {
  const { tabs, active } = useCode();
  if (!active) return <Empty icon={Code} text="Double-click a shader or script in Assets to edit it here." />;
  return (
    <>
      <div className="code-tabs" role="tablist">
        {tabs.map((document) => (
          <Tab key={document.path} document={document} isActive={document === active} />
        ))}
      </div>
      <Suspense>
        <CodeEditor />
      </Suspense>
    </>
  );
}
