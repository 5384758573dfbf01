import { type BrowserWindow, Menu } from "electron";
import type { MenuChoice, MenuEvent, MenuState } from "../server/menus.ts";
import { menuTemplate } from "./menu-template.ts";

const IS_MAC = process.platform === "darwin";
const EVENT: MenuEvent = "diorama-menu";
const NO_MENUS: MenuState = { menus: [], isTyping: false };

/** Gives a window the standard menus, and returns the function that puts its page's commands in their place. */
export function attachMenus(window: BrowserWindow): (state: MenuState) => void {
  const choose = (choice: MenuChoice): void => {
    if (window.isDestroyed()) return;
    const code = `dispatchEvent(new CustomEvent("${EVENT}", { detail: ${JSON.stringify(choice)} }))`;
    // As a user's gesture, without which a command could not open a file chooser.
    window.webContents.executeJavaScript(code, true).catch(console.error);
  };
  let menu: Menu | null = null;
  const show = (state: MenuState): void => {
    if (window.isDestroyed()) return;
    menu = Menu.buildFromTemplate(menuTemplate(state, IS_MAC, choose));
    if (!IS_MAC) window.setMenu(menu);
    else if (window.isFocused()) Menu.setApplicationMenu(menu);
  };
  // A Mac has one menu bar, which follows the window in front.
  if (IS_MAC) window.on("focus", () => Menu.setApplicationMenu(menu));
  window.webContents.on("did-navigate", () => show(NO_MENUS));
  show(NO_MENUS);
  return show;
}
