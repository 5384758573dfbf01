import { ChevronDown, ChevronRight, Folder, FolderOpen } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { fileName, useAssets } from "../../state/assets.ts";
import { prefixOf, showFolder, useFolder } from "./folder.ts";
import { folderDropTarget, startItemDrag } from "./folder-drop.ts";

/** The prefixes that lead to one, from the root's to its own. */
export function stepsTo(prefix: string): string[] {
  return ["", ...[...prefix.matchAll(/\//g)].map(({ index }) => prefix.slice(0, index + 1))];
}

export function folderName(prefix: string): string {
  return fileName(prefix.slice(0, -1)) || "assets";
}

export function FolderTree(): ReactNode {
  const id = useId();
  const folders = useAssets((state) => state.folders);
  const shown = useFolder(({ prefix }) => prefix);
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set([""]));
  useEffect(() => setUnfolded((others) => new Set([...others, ...stepsTo(shown).slice(0, -1)])), [shown]);
  const children = new Map<string, string[]>();
  for (const path of folders) if (!children.get(prefixOf(path))?.push(path)) children.set(prefixOf(path), [path]);
  const rowsFrom = (prefix: string): string[] => [
    prefix,
    ...((unfolded.has(prefix) && children.get(prefix)) || []).flatMap((path) => rowsFrom(`${path}/`)),
  ];
  const rows = rowsFrom("");
  const fold = (prefix: string, isFolded: boolean): void =>
    setUnfolded(new Set(isFolded ? [...unfolded].filter((other) => other !== prefix) : [...unfolded, prefix]));
  const onKey = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) showFolder(rows[rows.indexOf(shown) + step] ?? shown);
    else if (event.key === "ArrowLeft" && !unfolded.has(shown)) showFolder(prefixOf(shown.slice(0, -1)));
    else if (event.key === "ArrowLeft" || event.key === "ArrowRight") fold(shown, event.key === "ArrowLeft");
    else return;
    event.preventDefault();
  };
  return (
    <div
      role="tree"
      aria-label="Folders"
      aria-activedescendant={`${id}-${rows.indexOf(shown)}`}
      tabIndex={0}
      className="folder-tree"
      onKeyDown={onKey}
    >
      {rows.map((prefix, at) => {
        const level = stepsTo(prefix).length;
        const Arrow = unfolded.has(prefix) ? ChevronDown : ChevronRight;
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus
          <div
            key={prefix}
            role="treeitem"
            id={`${id}-${at}`}
            aria-level={level}
            aria-selected={prefix === shown}
            aria-expanded={children.has(prefix) ? unfolded.has(prefix) : undefined}
            className="list-row"
            style={{ paddingLeft: level * 12 - 8 }}
            draggable={prefix !== ""}
            onDragStart={(event) => startItemDrag(event, { path: prefix.slice(0, -1) })}
            onClick={() => showFolder(prefix)}
            onDoubleClick={() => fold(prefix, unfolded.has(prefix))}
            {...folderDropTarget(prefix)}
          >
            <Arrow
              className="muted"
              style={{ visibility: children.has(prefix) ? undefined : "hidden" }}
              onClick={(event) => {
                event.stopPropagation();
                fold(prefix, unfolded.has(prefix));
              }}
            />
            {prefix === shown ? <FolderOpen className="muted" /> : <Folder className="muted" />}
            <span className="ellipsis">{folderName(prefix)}</span>
          </div>
        );
      })}
    </div>
  );
}
