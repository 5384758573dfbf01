import { ChevronDown, ChevronRight, EllipsisVertical, type LucideIcon, X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { create } from "zustand";
import type { MenuGroups } from "../../ui/command.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { ContextMenu, ToolbarMenu } from "../../ui/Menu.tsx";
import { useLatest } from "../../ui/use-latest.ts";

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

/** It is drawn again only when it looks different, since its two menus cost more than most sections' rows. */
const Header = memo(function Header(props: Omit<Props, "children"> & { isFolded: boolean }): ReactNode {
  const { title, icon: Icon, actions, menu, isMarked, onRemove, isFolded } = props;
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
  return menu ? <ContextMenu items={menu}>{header}</ContextMenu> : header;
});

export function Section({ menu, onRemove, children, ...looks }: Props): ReactNode {
  const isFolded = useFolded((folded) => folded[looks.title] === true);
  const items = useLatest(() => menu?.() ?? []);
  const remove = useLatest(() => onRemove?.());
  return (
    <section className="section" aria-label={looks.title}>
      <Header {...looks} isFolded={isFolded} menu={menu && items} onRemove={onRemove && remove} />
      {!isFolded && children}
    </section>
  );
}
