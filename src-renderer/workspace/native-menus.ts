// Gives the desktop app the command list as plain data, and runs what is chosen in its menus.

import type { Stop } from "../../engine/core/signal.ts";
import type { CloseEvent, MenuChoice, MenuEntry, MenuEvent } from "../../src-main/server/menus.ts";
import { api } from "../state/api.ts";
import { hasUnsavedWork } from "../state/documents.ts";
import { useHistory } from "../state/history.ts";
import { usePlay } from "../state/play.ts";
import { useScene } from "../state/scene.ts";
import { useSelection } from "../state/selection.ts";
import { commandsIn, isEnabled, type MenuGroups, runCommand } from "../ui/command.ts";
import { isTypingIn } from "../ui/typing.ts";
import { saveCommand } from "./commands.tsx";
import { MENUS } from "./menus.ts";

const EVENT: MenuEvent = "diorama-menu";
const SAVE_AND_CLOSE: CloseEvent = "diorama-save-and-close";
const REFRESH_MS = 120;

const idOf = (trail: readonly string[], title: string): string => JSON.stringify([...trail, title]);

function describe(groups: MenuGroups, trail: readonly string[]): MenuEntry[][] {
  return groups.map((group) =>
    group.map((entry): MenuEntry => {
      const { title } = entry;
      if ("groups" in entry) return { title, groups: describe(entry.groups, [...trail, title]) };
      return {
        title,
        id: idOf(trail, title),
        shortcut: entry.shortcut,
        enabled: isEnabled(entry),
        checked: entry.checked?.(),
      };
    }),
  );
}

export function feedNativeMenus(): Stop {
  const bar = [Object.entries(MENUS).map(([title, groups]) => ({ title, groups }))];
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let sent = "";
  const send = (): void => {
    const state = { menus: describe(bar, [])[0], isTyping: isTypingIn(document.activeElement) };
    if (sent === JSON.stringify(state)) return;
    sent = JSON.stringify(state);
    // A lost backend has its own message.
    api.showMenus(state).catch(() => undefined);
  };
  // A native menu cannot ask as it opens, so all that may have changed a command's state sends it again.
  const refresh = (): void => {
    clearTimeout(timer);
    timer = setTimeout(send, REFRESH_MS);
  };
  const onChoice = (event: Event): void => {
    const { id, byKey } = (event as CustomEvent<MenuChoice>).detail;
    const { command } = commandsIn(bar).find(({ command, trail }) => idOf(trail, command.title) === id) ?? {};
    // The menu has flipped its own tick, whatever the command then does.
    sent = "";
    refresh();
    // A key reaches the menu only after the page has passed it over, or from the game's frame.
    if (command && (!byKey || command.worksWhileTyping)) runCommand(command).finally(refresh);
  };
  for (const type of ["pointerup", "keyup", "focusin", "focusout"]) addEventListener(type, refresh, options);
  addEventListener(EVENT, onChoice, options);
  addEventListener(
    SAVE_AND_CLOSE,
    () => runCommand(saveCommand).then(() => hasUnsavedWork() || window.close()),
    options,
  );
  const stops = [useHistory, usePlay, useScene, useSelection].map((store) => store.subscribe(refresh));
  send();
  return () => {
    listening.abort();
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}
