import type { MenuState } from "./menus.ts";

/** What only the desktop app can do. In a browser tab there is none, and the page uses dialogs of its own. */
export interface Host {
  showMenus(state: MenuState): void;
  /** If another window has this project open, brings it forward and returns true. */
  showElsewhere(folder: string): boolean;
  trash(file: string): Promise<void>;
  /** Shows a file, selected, in the system's file manager. */
  reveal(file: string): void;
  /** These resolve to undefined when the user cancels. */
  chooseFolder(title: string, start?: string): Promise<string | undefined>;
  chooseFileToSave(title: string, start: string): Promise<string | undefined>;
}
