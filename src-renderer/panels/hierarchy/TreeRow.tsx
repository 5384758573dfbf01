import { ChevronRight, Eye, EyeOff, Lock, LockOpen, type LucideIcon, Square, SquareCheck } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import type { Command } from "../../ui/command.ts";
import { TextInput } from "../../ui/fields/TextInput.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { enableSelection, hideSelection, lockSelection } from "./commands.ts";
import type { Outliner } from "./outliner.ts";
import type { RowLook, TreeEdits } from "./tree-source.ts";
import type { DropMark } from "./use-tree-drops.ts";

const INDENT = 14;

interface Props extends RowLook {
  outliner: Outliner;
  id: string;
  top: number;
  depth: number;
  /** In levels. It is less than `depth` where deep rows would leave the panel. */
  indent: number;
  isOpen?: boolean;
  isSelected: boolean;
  hasCursor: boolean;
  /** Shown only because it leads to what a search found. */
  isContext: boolean;
  isRenaming: boolean;
  drop?: DropMark["side"];
}

export const rowElementId = (id: string): string => `row-${encodeURIComponent(id)}`;

function NameInput({ outliner, id, name }: Pick<Props, "outliner" | "id" | "name">): ReactNode {
  return (
    <TextInput
      aria-label="Entity name"
      autoFocus
      value={name}
      onFocus={({ target }) => target.select()}
      onCommit={(text) => text.trim() && outliner.source.edits?.rename(id, text.trim())}
      onBlur={({ target, relatedTarget }) => {
        if (!relatedTarget) target.closest<HTMLElement>('[role="tree"]')?.focus();
        outliner.rename(undefined);
      }}
    />
  );
}

export const TreeRow = memo(function TreeRow({ outliner, id, name, icon: Icon, isOpen, ...row }: Props): ReactNode {
  // Buttons exist only where they show, which keeps scrolling quick.
  const [isHovered, setHovered] = useState(false);
  const { edits } = outliner.source;
  const toggle = (
    flag: Parameters<TreeEdits["toggle"]>[0],
    isMarked: boolean | undefined,
    icon: LucideIcon,
    label: string,
    { shortcut }: Command,
  ): ReactNode =>
    isMarked || isHovered ? (
      <IconButton
        icon={icon}
        label={label}
        shortcut={shortcut}
        tabIndex={-1}
        onClick={() => edits?.toggle(flag, outliner.along(id))}
      />
    ) : (
      <span />
    );
  const { isEnabled, isHidden, isLocked } = row;
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree holds the focus, and names the active row
    <div
      id={rowElementId(id)}
      role="treeitem"
      className="list-row"
      aria-label={name}
      aria-level={row.depth + 1}
      aria-selected={row.isSelected}
      aria-expanded={isOpen}
      data-row={id}
      data-cursor={row.hasCursor}
      data-prefab={row.isPrefab}
      data-faint={!row.isActive || isHidden || row.isContext}
      data-drop={row.drop}
      draggable={edits && !row.isRenaming}
      style={{ top: row.top, paddingLeft: 2 + row.indent * INDENT }}
      onPointerMove={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <span className="tree-arrow" data-arrow={isOpen}>
        {isOpen !== undefined && <ChevronRight />}
      </span>
      <Icon className="tree-icon" />
      {row.isRenaming ? (
        <NameInput outliner={outliner} id={id} name={name} />
      ) : (
        <span className="tree-name ellipsis">{name}</span>
      )}
      {edits && !row.isRenaming && (isHovered || !isEnabled || isHidden || isLocked) && (
        <span className="tree-switches">
          {toggle(
            "enabled",
            !isEnabled,
            isEnabled ? SquareCheck : Square,
            isEnabled ? "Disable" : "Enable",
            enableSelection,
          )}
          {toggle("locked", isLocked, isLocked ? Lock : LockOpen, isLocked ? "Unlock" : "Lock", lockSelection)}
          {toggle("hidden", isHidden, isHidden ? EyeOff : Eye, isHidden ? "Show" : "Hide", hideSelection)}
        </span>
      )}
    </div>
  );
});
