import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { formatShortcut } from "./command.ts";

interface Props {
  text: string | undefined;
  shortcut?: string;
  children: ReactElement;
}

export function Tooltip({ text, shortcut, children }: Props): ReactNode {
  if (!text) return children;
  return (
    <Radix.Root>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="tooltip" sideOffset={6}>
          {text}
          {shortcut && <kbd>{formatShortcut(shortcut)}</kbd>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
