import { type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/IconButton.tsx";

interface Props {
  title: string;
  icon: LucideIcon;
  /** Buttons for the header. */
  actions?: ReactNode;
  onRemove?(): void;
  children: ReactNode;
}

export function Section({ title, icon: Icon, actions, onRemove, children }: Props): ReactNode {
  return (
    <section className="section" aria-label={title}>
      <header>
        <Icon className="muted" />
        <h3 className="ellipsis">{title}</h3>
        {actions}
        {onRemove && <IconButton icon={X} label={`Remove ${title}`} onClick={onRemove} />}
      </header>
      {children}
    </section>
  );
}
