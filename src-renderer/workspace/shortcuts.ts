import type { Stop } from "../../engine/core/signal.ts";
import { commandsIn, isEnabled, runCommand, shortcutOf } from "../ui/command.ts";
import { TEXT_BOXES } from "../ui/typing.ts";
import { MENUS } from "./menus.ts";

const TAKES_KEYS = `${TEXT_BOXES}, [role="dialog"], [role="menu"], [data-takes-keys]`;

function panelOf(target: EventTarget | null): string | undefined {
  return (target as Element).closest<HTMLElement>("[data-panel]")?.dataset.panel;
}

export function listenForShortcuts(): Stop {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  // Focus falls to the page when a focused row goes away, and the keys should still be that panel's.
  let lastPanel = "scene";
  const onEnter = ({ target }: Event): void => {
    lastPanel = panelOf(target) ?? lastPanel;
  };
  const onKey = (event: KeyboardEvent): void => {
    const keys = shortcutOf(event);
    // Letters choose within a list of options, but Undo should still work from one.
    const isTyping = (event.target as Element).closest(keys.startsWith("Mod+") ? TAKES_KEYS : `${TAKES_KEYS}, select`);
    const matches = commandsIn(Object.values(MENUS).flat())
      .map(({ command }) => command)
      .filter(({ shortcut, alsoOn }) => shortcut === keys || alsoOn?.includes(keys))
      .filter(
        ({ worksWhileTyping, panels }) => (worksWhileTyping || !isTyping) && (panels?.includes(lastPanel) ?? true),
      );
    if (matches.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const enabled = matches.filter(isEnabled);
    const command = enabled.find(({ panels }) => panels) ?? enabled.at(0);
    if (command) runCommand(command);
  };
  addEventListener("pointerdown", onEnter, options);
  addEventListener("focusin", onEnter, options);
  addEventListener("keydown", onKey, options);
  return () => listening.abort();
}
