import "./assets.css";
import { ChevronRight, LayoutGrid, List, Play, Plus, X } from "lucide-react";
import { Fragment, type ReactNode, useEffect } from "react";
import type { AssetKind } from "../../../engine/core/assets.ts";
import { api } from "../../state/api.ts";
import { fileName, useAssets } from "../../state/assets.ts";
import { keepInPreferences } from "../../state/preferences.ts";
import { inWords } from "../../ui/fields/words.ts";
import { CommandButton, IconButton } from "../../ui/IconButton.tsx";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { ToolbarMenu } from "../../ui/Menu.tsx";
import { CREATE_ASSET_MENU, importFilesCommand, importFolderCommand } from "./commands.ts";
import { FolderTree, folderName, stepsTo } from "./FolderTree.tsx";
import { showFolder, useAssetLayout, useFolder } from "./folder.ts";
import { folderDropTarget } from "./folder-drop.ts";
import { ItemGrid } from "./ItemGrid.tsx";
import { useCopying } from "./import-files.ts";

const KINDS = (Object.keys(ASSET_ICONS) as AssetKind[]).sort();
let isLayoutKept = false;

function Progress(): ReactNode {
  const importing = useAssets(({ progress }) => progress);
  const { copying } = useCopying();
  const work = copying ?? importing;
  if (!work) return null;
  if (!copying && importing?.isStopped) {
    return (
      <div className="asset-progress">
        <span className="ellipsis spacer">{`Importing stopped with ${work.total} left`}</span>
        <IconButton icon={Play} label="Resume Importing" onClick={() => api.resumeImports()} />
      </div>
    );
  }
  return (
    <div className="asset-progress">
      <progress aria-label="Import progress" value={work.done} max={work.total} />
      <span>{`${copying ? "Copying" : "Importing"} ${work.done + 1} of ${work.total}`}</span>
      <span className="muted ellipsis spacer">{fileName(work.path)}</span>
      <IconButton
        icon={X}
        label={copying ? "Stop Copying" : "Stop Importing"}
        onClick={copying?.cancel ?? (() => api.cancelImports())}
      />
    </div>
  );
}

function Toolbar(): ReactNode {
  const { prefix, search, kind } = useFolder();
  const { isList } = useAssetLayout();
  return (
    <div className="toolbar">
      <ToolbarMenu items={() => CREATE_ASSET_MENU}>
        <IconButton icon={Plus} label="Create" />
      </ToolbarMenu>
      <CommandButton command={importFilesCommand} />
      <CommandButton command={importFolderCommand} />
      <nav className="crumbs" aria-label="Shown folder">
        {stepsTo(prefix).map((step) => (
          <Fragment key={step}>
            {step && <ChevronRight className="muted" />}
            <button
              type="button"
              className="crumb ellipsis"
              onClick={() => showFolder(step)}
              {...folderDropTarget(step)}
            >
              {folderName(step)}
            </button>
          </Fragment>
        ))}
      </nav>
      <input
        type="search"
        className="input asset-search"
        aria-label="Search assets"
        placeholder="Search"
        spellCheck={false}
        value={search}
        onChange={({ target }) => useFolder.setState({ search: target.value })}
      />
      <select
        className="input asset-kind"
        aria-label="Kind of asset"
        value={kind ?? ""}
        onChange={({ target }) => useFolder.setState({ kind: (target.value as AssetKind) || undefined })}
      >
        <option value="">All kinds</option>
        {KINDS.map((each) => (
          <option key={each} value={each}>
            {inWords(each)}
          </option>
        ))}
      </select>
      <IconButton
        icon={isList ? LayoutGrid : List}
        label={isList ? "Show as Grid" : "Show as List"}
        onClick={() => useAssetLayout.setState({ isList: !isList })}
      />
    </div>
  );
}

export function AssetsPanel(): ReactNode {
  const folders = useAssets((state) => state.folders);
  useEffect(() => {
    if (!isLayoutKept) keepInPreferences("assets layout", useAssetLayout);
    isLayoutKept = true;
  }, []);
  // The shown folder may be moved or deleted by another program.
  useEffect(() => {
    const steps = stepsTo(useFolder.getState().prefix);
    const prefix = steps.findLast((step) => folders.includes(step.slice(0, -1))) ?? "";
    if (prefix !== steps.at(-1)) useFolder.setState({ prefix });
  }, [folders]);
  return (
    <>
      <Toolbar />
      <div className="assets-body">
        <FolderTree />
        <ItemGrid />
        <Progress />
      </div>
    </>
  );
}
