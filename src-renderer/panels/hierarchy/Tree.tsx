import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { clamp } from "../../../engine/core/scalar.ts";
import { holdsMod } from "../../ui/command.ts";
import { ContextMenu } from "../../ui/Menu.tsx";
import type { Outliner } from "./outliner.ts";
import { rowElementId, TreeRow } from "./TreeRow.tsx";
import { handleTreeKey } from "./tree-keys.ts";
import { rowIdOf, useTreeDrops } from "./use-tree-drops.ts";

const ROW_HEIGHT = 24;
const MAX_INDENT = 8;
const rowHeight = (): number => ROW_HEIGHT;

/** Renders only the rows in view. `children` shows below them. */
export function Tree({ outliner, children }: { outliner: Outliner; children?: ReactNode }): ReactNode {
  const { source, rows, cursor } = outliner;
  const scroller = useRef<HTMLDivElement>(null);
  const menuRow = useRef<string>(undefined);
  const { mark, handlers } = useTreeDrops(outliner);
  const list = useVirtualizer({
    count: rows.ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: rowHeight,
    overscan: 3,
    paddingStart: 4,
    // Room to drop on the top level, or to click on nothing.
    paddingEnd: ROW_HEIGHT,
  });
  useEffect(
    () =>
      outliner.revealed.on((index) => {
        // Scrolling lays out the page at once, even for a row that is in full view.
        const isInView = list.range && index > list.range.startIndex && index < list.range.endIndex;
        if (index >= 0 && !isInView) requestAnimationFrame(() => list.scrollToIndex(index));
      }),
    [outliner, list],
  );

  const isOnRowItself = ({ target, currentTarget }: MouseEvent): boolean =>
    currentTarget.contains(target as Node) && !(target as Element).closest("button, input, [data-arrow]");
  const onClick = (event: MouseEvent): void => {
    const id = rowIdOf(event);
    if (id !== undefined && (event.target as Element).closest("[data-arrow]")) {
      outliner.setOpen(id, !outliner.isOpen(id), { withAllBelow: event.altKey });
    } else if (!isOnRowItself(event)) return;
    else if (id === undefined) outliner.select([]);
    else outliner.choose(id, { range: event.shiftKey, toggle: holdsMod(event) });
  };
  const onContextMenu = (event: MouseEvent): void => {
    // The menu key aims at the tree as a whole.
    const id =
      event.button === 2 || event.ctrlKey ? rowIdOf(event) : outliner.indexOf(cursor) >= 0 ? cursor : undefined;
    menuRow.current = id;
    if (!source.menuFor) event.preventDefault();
    if (id === undefined) outliner.select([]);
    else if (!outliner.selected.has(id)) outliner.choose(id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target instanceof HTMLInputElement) return;
    if (handleTreeKey(outliner, event, Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 1))
      event.preventDefault();
  };

  const items = list.getVirtualItems();
  const depths = items.map(({ index }) => rows.depths[index]);
  const skippedLevels = clamp(Math.max(...depths) - MAX_INDENT, 0, Math.min(...depths));
  return (
    <ContextMenu items={() => source.menuFor?.(menuRow.current) ?? []}>
      <div
        ref={scroller}
        className="scroll tree"
        role="tree"
        aria-label="Entities"
        aria-multiselectable
        aria-activedescendant={cursor && rowElementId(cursor)}
        tabIndex={0}
        data-drop={mark && mark.id === undefined}
        onClick={onClick}
        onDoubleClick={(event) => isOnRowItself(event) && rowIdOf(event) !== undefined && source.focus?.()}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
        {...handlers}
      >
        <div style={{ height: list.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const id = rows.ids[index];
            return (
              <TreeRow
                key={id}
                {...source.lookOf(id)}
                outliner={outliner}
                id={id}
                top={start}
                depth={rows.depths[index]}
                indent={Math.min(rows.depths[index] - skippedLevels, MAX_INDENT)}
                isOpen={outliner.isOpen(id)}
                isSelected={outliner.selected.has(id)}
                hasCursor={id === cursor}
                isContext={outliner.matches?.has(id) === false}
                isRenaming={id === outliner.renaming}
                drop={mark?.id === id ? mark.side : undefined}
              />
            );
          })}
        </div>
        {children}
      </div>
    </ContextMenu>
  );
}
