import { ChevronDown, ChevronRight, EllipsisVertical, type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { MenuGroups } from "../../ui/command.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { ContextMenu, ToolbarMenu } from "../../ui/Menu.tsx";

interface Props {
  title: string;
  icon: LucideIcon;
  /** Buttons for the header. */
  actions?: ReactNode;
  menu?(): MenuGroups;
  /** As for a prefab override. */
  isMarked?: boolean;
  onRemove?(): void;
  children: ReactNode;
}

/** By title, so that a folded kind of component stays folded from one entity to the next. */
const useFolded = create<Record<string, boolean>>(() => ({}));

export function Section({ title, icon: Icon, actions, menu, isMarked, onRemove, children }: Props): ReactNode {
  const isFolded = useFolded((folded) => folded[title] === true);
  const Arrow = isFolded ? ChevronRight : ChevronDown;
  const header = (
    <header>
      <h3>
        <button type="button" aria-expanded={!isFolded} onClick={() => useFolded.setState({ [title]: !isFolded })}>
          <Arrow className="muted section-arrow" />
          <Icon className={isMarked ? "overridden" : "muted"} />
          <span className="ellipsis">{title}</span>
        </button>
      </h3>
      {actions}
      {menu && (
        <ToolbarMenu items={menu}>
          <IconButton icon={EllipsisVertical} label={`${title} menu`} />
        </ToolbarMenu>
      )}
      {onRemove && <IconButton icon={X} label={`Remove ${title}`} onClick={onRemove} />}
    </header>
  );
  return (
    <section className="section" aria-label={title}>
      {menu ? <ContextMenu items={menu}>{header}</ContextMenu> : header}
      {!isFolded && children}
    </section>
  );
}
