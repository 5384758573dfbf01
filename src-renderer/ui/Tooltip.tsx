// One tooltip serves the whole page. With one for each button and label, showing another entity takes too long.

import { Tooltip as Radix } from "radix-ui";
import { cloneElement, type ReactElement, type ReactNode, useEffect, useState } from "react";
import { formatShortcut } from "./command.ts";

interface Props {
  text: string | undefined;
  shortcut?: string;
  /** It must pass `data-` attributes on to its element. */
  children: ReactElement;
}

export function Tooltip({ text, shortcut, children }: Props): ReactNode {
  return text ? cloneElement(children, { "data-tooltip": text, "data-shortcut": shortcut } as object) : children;
}

const DELAY_MS = 500;

/** The element that the pointer or the keyboard's focus has come to rest on. */
function useRestingTarget(): HTMLElement | undefined {
  const [shown, show] = useState<HTMLElement>();
  useEffect(() => {
    const listening = new AbortController();
    const on = (types: string[], listener: (target: Element) => void): void => {
      const options = { capture: true, passive: true, signal: listening.signal };
      for (const type of types) document.addEventListener(type, ({ target }) => listener(target as Element), options);
    };
    let awaited: HTMLElement | null = null;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hide = (): void => {
      clearTimeout(timer);
      show(undefined);
    };
    const rest = (target: Element | null): void => {
      const owner = target?.closest<HTMLElement>("[data-tooltip]") ?? null;
      if (owner === awaited) return;
      awaited = owner;
      hide();
      if (owner) timer = setTimeout(() => owner.isConnected && show(owner), DELAY_MS);
    };
    on(["pointerover"], rest);
    on(["focusin"], (target) => target.matches(":focus-visible") && rest(target));
    on(["pointerleave"], (target) => target === awaited && rest(null));
    on(["pointerdown", "keydown", "wheel", "focusout"], hide);
    return () => {
      listening.abort();
      hide();
    };
  }, []);
  return shown;
}

export function Tooltips(): ReactNode {
  const target = useRestingTarget();
  if (!target) return null;
  const { tooltip, shortcut } = target.dataset;
  const { left, top, width, height } = target.getBoundingClientRect();
  return (
    <Radix.Provider disableHoverableContent>
      <Radix.Root open key={`${left} ${top}`}>
        <Radix.Trigger asChild>
          <span style={{ position: "fixed", left, top, width, height, pointerEvents: "none" }} />
        </Radix.Trigger>
        <Radix.Portal>
          <Radix.Content className="tooltip" sideOffset={6} collisionPadding={4}>
            {tooltip}
            {shortcut && <kbd>{formatShortcut(shortcut)}</kbd>}
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>
    </Radix.Provider>
  );
}
