import type { Stop } from "../../engine/core/signal.ts";
import { runCommand, shortcutOf } from "../ui/command.ts";
import { MENUS } from "./menus.ts";

const TAKES_KEYS = 'input:not([type="checkbox"]), textarea, .monaco-editor, [role="dialog"], [role="menu"]';

export function listenForShortcuts(): Stop {
  const onKey = (event: KeyboardEvent): void => {
    const command = Object.values(MENUS)
      .flat(2)
      .find(({ shortcut }) => shortcut === shortcutOf(event));
    if (!command || (!command.worksWhileTyping && (event.target as Element).closest(TAKES_KEYS))) return;
    event.preventDefault();
    event.stopPropagation();
    runCommand(command);
  };
  addEventListener("keydown", onKey, true);
  return () => removeEventListener("keydown", onKey, true);
}
