// The editor's command list on its way to the desktop app's own menus, and the choices that come back.

import { z } from "zod";

export interface MenuEntry {
  title: string;
  /** Of a submenu. A line is drawn between groups. */
  groups?: MenuEntry[][];
  /** The rest is of a command. */
  id?: string;
  shortcut?: string;
  enabled?: boolean;
  checked?: boolean;
}

export interface MenuState {
  menus: MenuEntry[];
  /** Undo, Copy and the like then belong to the text. */
  isTyping: boolean;
}

/** The event that the page's window gets, with a `MenuChoice` as its detail. */
export type MenuEvent = "diorama-menu";

/** The user chose to save, when asked on closing the window. */
export type CloseEvent = "diorama-save-and-close";

export interface MenuChoice {
  id: string;
  byKey: boolean;
}

export const menuEntry: z.ZodType<MenuEntry, MenuEntry> = z.object({
  title: z.string(),
  groups: z.lazy(() => z.array(z.array(menuEntry))).optional(),
  id: z.string().optional(),
  shortcut: z.string().optional(),
  enabled: z.boolean().optional(),
  checked: z.boolean().optional(),
});
