import type { LucideIcon } from "lucide-react";

/** One object gives the menu item, the button and the shortcut. */
export interface Command {
  title: string;
  icon?: LucideIcon;
  /** Such as "Mod+Shift+Z". Mod is Command on a Mac and Control elsewhere. */
  shortcut?: string;
  /** Other keys that do the same. Menus do not show them. */
  alsoOn?: readonly string[];
  /** The ids of the panels in which the shortcut works. By default, all. */
  panels?: readonly string[];
  /** Lets the shortcut work in text fields and the code editor, where keys otherwise belong to the text. */
  worksWhileTyping?: boolean;
  enabled?(): boolean;
  /** Makes it a switch. */
  checked?(): boolean;
  run(): unknown;
}

export interface Submenu {
  title: string;
  icon?: LucideIcon;
  groups: MenuGroups;
}

/** A line is drawn between groups. */
export type MenuGroups = readonly (readonly (Command | Submenu)[])[];

export function defineCommand(command: Command): Command {
  return command;
}

const IS_MAC = navigator.userAgent.includes("Mac");

export function formatShortcut(shortcut: string): string {
  return IS_MAC
    ? shortcut.replace("Mod+", "⌘").replace("Shift+", "⇧").replace("Alt+", "⌥")
    : shortcut.replace("Mod", "Ctrl");
}

export function holdsMod({ ctrlKey, metaKey }: Pick<MouseEvent, "ctrlKey" | "metaKey">): boolean {
  return IS_MAC ? metaKey : ctrlKey;
}

export function shortcutOf(event: KeyboardEvent): string {
  // Option on a Mac and other alphabets change what a key types, so then its place counts. So it does for digits.
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const typed = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const key = place && (event.code.startsWith("Digit") || !/^[!-~]$/.test(typed)) ? place : typed;
  return [holdsMod(event) && "Mod", event.altKey && "Alt", event.shiftKey && "Shift", key].filter(Boolean).join("+");
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

export async function runCommand(command: Command): Promise<void> {
  if (isEnabled(command)) await command.run();
}

/** Every command of a menu and its submenus, with the titles of the menus that lead to it. */
export function commandsIn(
  groups: MenuGroups,
  trail: readonly string[] = [],
): { command: Command; trail: readonly string[] }[] {
  return groups
    .flat()
    .flatMap((entry) =>
      "groups" in entry ? commandsIn(entry.groups, [...trail, entry.title]) : { command: entry, trail },
    );
}
