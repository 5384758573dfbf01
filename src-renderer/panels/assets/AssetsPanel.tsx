import "./assets.css";
import { ChevronRight, Folder, FolderOpen, type LucideIcon, Plus, TriangleAlert } from "lucide-react";
import { type ComponentProps, Fragment, type ReactNode } from "react";
import { fileName, useAssets } from "../../state/assets.ts";
import { openAsset } from "../../state/open-asset.ts";
import { selectAssets, useSelection } from "../../state/selection.ts";
import { startAssetDrag } from "../../ui/asset-drag.ts";
import { Empty } from "../../ui/Empty.tsx";
import { CommandButton, IconButton } from "../../ui/IconButton.tsx";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { ToolbarMenu } from "../../ui/Menu.tsx";
import { importFilesCommand, importFolderCommand } from "./commands.ts";
import { CREATORS } from "./creators.ts";
import { useFolder } from "./folder.ts";
import { importFiles } from "./import-files.ts";

function Tile({
  path,
  icon: Icon,
  onOpen,
  ...tile
}: { path: string; icon: LucideIcon; onOpen(): void } & ComponentProps<"div">): ReactNode {
  return (
    <div
      role="option"
      tabIndex={0}
      className="asset-tile"
      title={path}
      onDoubleClick={onOpen}
      onKeyDown={({ key }) => key === "Enter" && onOpen()}
      {...tile}
    >
      <div className="asset-picture">
        <Icon />
      </div>
      <span className="ellipsis">{fileName(path)}</span>
    </div>
  );
}

export function AssetsPanel(): ReactNode {
  const files = useAssets((state) => state.files);
  const folders = useAssets((state) => state.folders);
  const selected = useSelection(({ assets }) => assets);
  const { prefix } = useFolder();
  const isHere = (path: string): boolean => path === prefix + fileName(path);
  const shownFolders = folders.filter(isHere);
  const shownFiles = [...files.values()]
    .filter(({ path }) => isHere(path))
    .sort((a, b) => a.path.localeCompare(b.path));
  const crumbs = ["", ...[...prefix.matchAll(/\//g)].map(({ index }) => prefix.slice(0, index + 1))];
  return (
    <>
      <div className="toolbar">
        {crumbs.map((crumb) => (
          <Fragment key={crumb}>
            {crumb && <ChevronRight className="muted" />}
            <button type="button" className="crumb" onClick={() => useFolder.setState({ prefix: crumb })}>
              {fileName(crumb.slice(0, -1)) || "assets"}
            </button>
          </Fragment>
        ))}
        <span className="spacer" />
        <ToolbarMenu items={() => [CREATORS]}>
          <IconButton icon={Plus} label="Create" />
        </ToolbarMenu>
        <CommandButton command={importFilesCommand} />
        <CommandButton command={importFolderCommand} />
      </div>
      <div
        role="listbox"
        aria-label="Assets"
        className={shownFolders.length + shownFiles.length > 0 ? "scroll assets-grid" : "scroll"}
        onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          importFiles([...event.dataTransfer.files], prefix);
        }}
      >
        {shownFolders.map((path) => (
          <Tile key={path} path={path} icon={Folder} onOpen={() => useFolder.setState({ prefix: `${path}/` })} />
        ))}
        {shownFiles.map((file) => (
          <Tile
            key={file.path}
            path={file.path}
            icon={file.status === "failed" ? TriangleAlert : ASSET_ICONS[file.kind]}
            aria-selected={selected.includes(file.path)}
            draggable
            onDragStart={(event) => startAssetDrag(event, file)}
            onClick={() => selectAssets([file.path])}
            onOpen={() => openAsset(file.path)}
          />
        ))}
        {shownFolders.length + shownFiles.length === 0 && (
          <Empty icon={FolderOpen} text="Drop models and images here to import them." />
        )}
      </div>
    </>
  );
}
