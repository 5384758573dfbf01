import "./code.css";
import { Code, Eye, Lock, X } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { fileName, useAsset } from "../../state/assets.ts";
import { closeCode, openCode, useCode } from "../../state/code.ts";
import { useDocuments } from "../../state/documents.ts";
import type { TextDocument } from "../../state/text-document.ts";
import { Empty } from "../../ui/Empty.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { TabList } from "../../ui/TabList.tsx";
import { useShaderPreview } from "./preview/state.ts";
import { ShaderWorkbench } from "./ShaderWorkbench.tsx";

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
  const { tabs, active, engineFile } = useCode();
  const path = useDocuments(() => active?.path);
  const isShader = useAsset(path)?.kind === "shader";
  const isPreviewing = useShaderPreview(({ isOpen }) => isOpen);
  const shown = engineFile ?? path;
  if (!shown) return <Empty icon={Code} text="Double-click a shader or script in Assets to edit it here." />;
  return (
    <>
      <div className="code-bar">
        <TabList className="code-tabs" label="Open files">
          {tabs.map((document) => (
            <Tab key={document.path} document={document} isActive={document === active && !engineFile} />
          ))}
          {engineFile && (
            <div className="code-tab">
              <Lock />
              <button type="button" role="tab" aria-selected>
                {engineFile}
              </button>
              <IconButton
                icon={X}
                label={`Close ${engineFile}`}
                onClick={() => useCode.setState({ engineFile: undefined, target: { opener: null } })}
              />
            </div>
          )}
        </TabList>
        {isShader && (
          <IconButton
            icon={Eye}
            label="Preview"
            aria-pressed={isPreviewing}
            onClick={() => useShaderPreview.setState({ isOpen: !isPreviewing })}
          />
        )}
      </div>
      <div className="code-frame">
        <div className="code-body">
          <Suspense fallback={<div className="code-editor" />}>
            <CodeEditor path={shown} />
          </Suspense>
          {path && isShader && <ShaderWorkbench path={path} />}
        </div>
      </div>
    </>
  );
}
