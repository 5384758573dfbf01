import { Circle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { type Command, isEnabled, runCommand } from "./command.ts";
import { Tooltip } from "./Tooltip.tsx";

interface Props extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, ...button }: Props): ReactNode {
  return (
    <Tooltip text={label} shortcut={shortcut}>
      <button type="button" className="icon-button" aria-label={label} {...button}>
        <Icon />
      </button>
    </Tooltip>
  );
}

export function CommandButton({ command, pressed }: { command: Command; pressed?: boolean }): ReactNode {
  return (
    <IconButton
      icon={command.icon ?? Circle}
      label={command.title}
      shortcut={command.shortcut}
      aria-pressed={pressed ?? command.checked?.()}
      disabled={!isEnabled(command)}
      onClick={() => runCommand(command)}
    />
  );
}
