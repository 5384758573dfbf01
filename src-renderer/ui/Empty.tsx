import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

/** What an empty panel shows: what to do next. */
export function Empty({
  icon: Icon,
  text,
  children,
}: {
  icon: LucideIcon;
  text: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <p>{text}</p>
      {children}
    </div>
  );
}
