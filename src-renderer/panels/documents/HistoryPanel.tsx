import "./documents.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { History, Save, Undo2 } from "lucide-react";
import { type ReactNode, use, useEffect, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { fileName } from "../../state/assets.ts";
import { useDocuments } from "../../state/documents.ts";
import { goToStep, type Step, useHistory } from "../../state/history.ts";
import { Empty } from "../../ui/Empty.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { PanelVisible } from "../../ui/panel-visibility.ts";

const ROW_HEIGHT = 24;

function UnsavedList(): ReactNode {
  const unsaved = useDocuments(useShallow(({ open }) => open.filter(({ isDirty }) => isDirty)));
  if (unsaved.length === 0) return null;
  return (
    <ul className="unsaved-list" aria-label="Unsaved documents">
      {unsaved.map((document) => {
        const name = fileName(document.path);
        return (
          <li key={document.path} className="list-row" title={document.path}>
            <span className="unsaved" />
            <span className="ellipsis spacer">{name}</span>
            <IconButton icon={Undo2} label={`Discard changes to ${name}`} onClick={() => document.discardChanges()} />
            <IconButton icon={Save} label={`Save ${name}`} onClick={() => document.save()} />
          </li>
        );
      })}
    </ul>
  );
}

function Steps(): ReactNode {
  const { done, undone } = useHistory();
  const steps: readonly (Step | undefined)[] = [undefined, ...done, ...undone.toReversed()];
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  useEffect(() => list.scrollToIndex(done.length), [list, done.length]);
  if (steps.length === 1) return <Empty icon={History} text="Your edits appear here. Click one to go back to it." />;
  return (
    <div ref={scroller} className="scroll">
      <div className="history-steps" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <button
            key={index}
            type="button"
            className="list-row"
            aria-current={index === done.length}
            data-undone={index > done.length || undefined}
            style={{ top: start }}
            onClick={() => goToStep(index)}
          >
            <span className="ellipsis spacer">{steps[index]?.label ?? "Start"}</span>
            <span className="muted ellipsis">
              {[...(steps[index]?.changes.keys() ?? [])].map(({ path }) => fileName(path)).join(", ")}
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}

export function HistoryPanel(): ReactNode {
  return (
    use(PanelVisible) && (
      <>
        <UnsavedList />
        <Steps />
      </>
    )
  );
}
