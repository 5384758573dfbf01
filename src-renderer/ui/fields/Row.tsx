import { ChevronDown, ChevronRight } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import type { MenuGroups } from "../command.ts";
import { ContextMenu } from "../Menu.tsx";
import { Tooltip } from "../Tooltip.tsx";

/** What the owner of a value has to say about it. */
export interface RowNote {
  /** Marks the row, as for a prefab override. */
  isMarked?: boolean;
  /** Shown after the control, such as a button that keys the value. */
  badge?: ReactNode;
  /** More for the row's menu. */
  commands?(): MenuGroups;
}

interface RowProps {
  title: string;
  help?: string;
  note?: RowNote;
  /** Without these, its menu is that of the row around it. */
  commands?(): MenuGroups;
  /** An item of a list. With rows of its own it is a card, since lists nest too deeply for indents. */
  isItem?: boolean;
  /** Beside the title. */
  control?: ReactNode;
  /** Below the title, which folds them away. */
  children?: ReactNode;
}

let commandsUnderPointer: () => MenuGroups = () => [];

const MenuRows = createContext<ReactNode>(null);
const Outlet = (): ReactNode => use(MenuRows);

/** The rows reach it through a context, so the menu's many layers never render again. */
const MENU = (
  <ContextMenu items={() => commandsUnderPointer()}>
    {/* biome-ignore lint/a11y/noStaticElementInteractions: it only decides whether the menu opens */}
    <div
      className="field-rows"
      onContextMenuCapture={() => {
        commandsUnderPointer = () => [];
      }}
      onContextMenu={(event) => commandsUnderPointer().length === 0 && event.preventDefault()}
    >
      <Outlet />
    </div>
  </ContextMenu>
);

/** One menu for all the rows inside, since one each would make selecting an entity slow. */
export function RowMenu({ children }: { children: ReactNode }): ReactNode {
  return <MenuRows value={children}>{MENU}</MenuRows>;
}

export function Row({ title, help, note, commands, isItem, control, children }: RowProps): ReactNode {
  const [isFolded, setFolded] = useState(false);
  const Arrow = isFolded ? ChevronRight : ChevronDown;
  return (
    <div
      className="field"
      data-item={isItem ? (children ? "card" : "value") : undefined}
      data-marked={note?.isMarked || undefined}
      // Capturing, so that the innermost row has the last word.
      onContextMenuCapture={() => {
        if (commands) commandsUnderPointer = () => [...(note?.commands?.() ?? []), ...commands()];
      }}
    >
      <div className="field-row">
        <Tooltip text={help ?? title}>
          {children ? (
            <button
              type="button"
              className="field-label field-fold"
              aria-expanded={!isFolded}
              onClick={() => setFolded(!isFolded)}
            >
              <Arrow />
              <span className="ellipsis">{title}</span>
            </button>
          ) : (
            <span className="field-label">{title}</span>
          )}
        </Tooltip>
        <div className="field-value">
          {control}
          {note?.badge}
        </div>
      </div>
      {children && !isFolded && <div className="field-inner">{children}</div>}
    </div>
  );
}
