import "./documents.css";
import { Clapperboard, GitMerge, Package, X } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { assetName, fileName, isPrefabPath } from "../../state/assets.ts";
import { useDocuments } from "../../state/documents.ts";
import { showPanel } from "../../state/layout.ts";
import type { RecordDocument } from "../../state/record-document.ts";
import { showScene, useScene } from "../../state/scene.ts";
import { closeTab, useSceneTabs } from "../../state/scene-tabs.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { TabList } from "../../ui/TabList.tsx";

function Tab({ document }: { document: RecordDocument<EntityRecord> }): ReactNode {
  const isShown = useScene(({ scene }) => scene?.document === document);
  const [path, isDirty, conflicts] = useDocuments(
    useShallow(() => [document.path, document.isDirty, document.conflicts.length] as const),
  );
  const Icon = isPrefabPath(path) ? Package : Clapperboard;
  return (
    <div className="document-tab" onAuxClick={({ button }) => button === 1 && closeTab(document)}>
      <button
        type="button"
        role="tab"
        aria-label={fileName(path)}
        aria-selected={isShown}
        title={path}
        onClick={() => showScene(document)}
      >
        <Icon /> {assetName(path)}
        {isDirty && <span className="unsaved" title="Unsaved" />}
      </button>
      {conflicts > 0 && (
        <IconButton icon={GitMerge} label={`Resolve ${fileName(path)}`} onClick={() => showPanel("conflicts")} />
      )}
      <IconButton icon={X} label={`Close ${fileName(path)}`} onClick={() => closeTab(document)} />
    </div>
  );
}

export function SceneTabs(): ReactNode {
  return (
    <TabList className="document-tabs" label="Open scenes">
      {useSceneTabs(({ tabs }) => tabs).map((document) => (
        <Tab key={document.path} document={document} />
      ))}
    </TabList>
  );
}
