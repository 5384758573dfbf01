import { useVirtualizer } from "@tanstack/react-virtual";
import { FolderOpen, SearchX } from "lucide-react";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from "react";
import { useAssets } from "../../state/assets.ts";
import { selectAssets, useSelection } from "../../state/selection.ts";
import { Empty } from "../../ui/Empty.tsx";
import { ContextMenu } from "../../ui/Menu.tsx";
import { ASSETS_MENU, importFilesCommand, importFolderCommand } from "./commands.ts";
import { prefixOf, showFolder, useAssetLayout, useFolder } from "./folder.ts";
import { folderDropTarget } from "./folder-drop.ts";
import { ItemView } from "./ItemView.tsx";
import { openItem, shownItems, toggleParts } from "./items.ts";

const TILE = { width: 96, height: 108 };
const ROW_HEIGHT = 24;
const PADDING = 6;

/** The shown files as tiles or rows. Only those in view are in the page. */
export function ItemGrid(): ReactNode {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const files = useAssets((state) => state.files);
  const folders = useAssets((state) => state.folders);
  const view = useFolder();
  const { isList } = useAssetLayout();
  const selected = useSelection(({ assets }) => assets);
  const items = useMemo(shownItems, [files, folders, view]);
  const selectedSet = useMemo(() => new Set(selected), [selected]);
  const [width, setWidth] = useState(0);
  const columns = isList ? 1 : Math.max(1, Math.floor((width - 2 * PADDING) / TILE.width));
  const rowHeight = isList ? ROW_HEIGHT : TILE.height;
  const rows = useVirtualizer({
    count: Math.ceil(items.length / columns),
    getScrollElement: () => box.current,
    estimateSize: () => rowHeight,
    paddingStart: isList ? 0 : PADDING,
  });
  // The selection lists its anchor first and the cursor last.
  const [anchor, cursor] = [selected[0], selected.at(-1)].map((path) => items.findIndex((item) => item.path === path));

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => rows.measure(), [rowHeight]);
  useEffect(() => void box.current?.scrollTo(0, 0), [view.prefix, view.search, view.kind]);
  useEffect(() => void (cursor >= 0 && rows.scrollToIndex(Math.floor(cursor / columns))), [selected, view.renaming]);

  const pick = (at: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void => {
    const { path } = items[at];
    if (shiftKey && anchor >= 0) {
      const range = items.slice(Math.min(anchor, at), Math.max(anchor, at) + 1).map((item) => item.path);
      selectAssets(at < anchor ? range.reverse() : range);
    } else if (!ctrlKey && !metaKey) selectAssets([path]);
    else selectAssets(selectedSet.has(path) ? selected.filter((other) => other !== path) : [...selected, path]);
  };
  const onKey = (event: KeyboardEvent): void => {
    const far = items.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -far, End: far }[
      event.key
    ];
    if (step && far > 0) pick(cursor < 0 && step < far ? 0 : Math.min(Math.max(cursor + step, 0), far - 1), event);
    else if (event.key === "Enter" && cursor >= 0) openItem(items[cursor]);
    else if (event.key === " " && cursor >= 0) toggleParts(items[cursor].path);
    else if (event.key === "Backspace") showFolder(prefixOf(view.prefix.slice(0, -1)));
    else return;
    event.preventDefault();
  };
  const onBlank = ({ target }: MouseEvent): void => {
    if (!(target as Element).closest('[role="option"]')) selectAssets([]);
  };

  const isSearching = view.search.trim() !== "" || view.kind !== undefined;
  return (
    <ContextMenu items={() => [...ASSETS_MENU, [importFilesCommand, importFolderCommand]]}>
      <div
        ref={box}
        role="listbox"
        aria-label="Assets"
        aria-multiselectable
        aria-activedescendant={cursor >= 0 ? `${id}-${cursor}` : undefined}
        tabIndex={0}
        className="scroll asset-items"
        onKeyDown={onKey}
        onClick={onBlank}
        onContextMenu={onBlank}
        {...folderDropTarget(view.prefix)}
      >
        {items.length === 0 && isSearching && <Empty icon={SearchX} text="Nothing matches. Try fewer words." />}
        {items.length === 0 && !isSearching && (
          <Empty icon={FolderOpen} text="Drop files or folders here to import them, or right-click to create one." />
        )}
        <div style={{ height: items.length && rows.getTotalSize(), position: "relative" }}>
          {rows.getVirtualItems().map(({ index: row, start }) => (
            <div key={row} className="asset-line" style={{ top: start, left: isList ? 0 : PADDING }}>
              {items.slice(row * columns, (row + 1) * columns).map((item, column) => (
                <ItemView
                  key={item.path}
                  item={item}
                  id={`${id}-${row * columns + column}`}
                  isList={isList}
                  isSelected={selectedSet.has(item.path)}
                  onPick={(event) => pick(row * columns + column, event)}
                />
              ))}
            </div>
          ))}
        </div>
      </div>
    </ContextMenu>
  );
}
