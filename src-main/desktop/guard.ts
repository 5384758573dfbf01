// What keeps a window's work safe: where its page may go, and what happens when it closes, hangs or crashes.

import { type BrowserWindow, dialog, shell } from "electron";
import type { CloseEvent } from "../server/menus.ts";
import type { EditorServer } from "../server/server.ts";

const SAVE_AND_CLOSE: CloseEvent = "diorama-save-and-close";

export function guardWindow(window: BrowserWindow, { address, backend }: EditorServer): void {
  const { webContents } = window;
  const originOf = (url: string): string | undefined => URL.parse(url)?.origin;
  webContents.setWindowOpenHandler(({ url }) => {
    // An export is tried in the user's own browser.
    if (originOf(url) === backend.playServer.origin) void shell.openExternal(url);
    return { action: "deny" };
  });
  webContents.on("will-navigate", (event) => {
    if (originOf(event.url) !== originOf(address)) event.preventDefault();
  });

  // The page objects to unloading while it has unsaved work. Electron would then refuse silently.
  webContents.on("will-prevent-unload", (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: "warning",
      message: "Save your changes before closing?",
      detail: "Some documents have unsaved changes.",
      buttons: ["Save", "Don't Save", "Cancel"],
      defaultId: 0,
      cancelId: 2,
    });
    if (choice === 0) void webContents.executeJavaScript(`dispatchEvent(new Event("${SAVE_AND_CLOSE}"))`);
    if (choice !== 1) return;
    backend.current?.overlay.clearAll();
    event.preventDefault();
  });

  // Asking first keeps a page that crashes as it loads from doing so for ever.
  webContents.on("render-process-gone", async (_event, { reason }) => {
    if (reason === "clean-exit") return;
    const { response } = await dialog.showMessageBox(window, {
      type: "error",
      message: "The editor's page has stopped.",
      detail: `The cause: ${reason}. Unsaved work will be offered back.`,
      buttons: ["Reopen", "Close"],
      cancelId: 1,
    });
    if (response === 0) webContents.reload();
    else window.destroy();
  });
}
