import { BrowserWindow, dialog, shell } from "electron";
import type { Host } from "../server/host.ts";
import { startEditor } from "../server/server.ts";
import { attachMenus } from "./menu.ts";

function hostOf(window: () => BrowserWindow, showMenus: Host["showMenus"]): Host {
  return {
    showMenus,
    trash: (file) => shell.trashItem(file),
    reveal: (file) => shell.showItemInFolder(file),
    async chooseFolder(title, defaultPath) {
      const properties = ["openDirectory", "createDirectory"] as const;
      return (await dialog.showOpenDialog(window(), { title, defaultPath, properties: [...properties] })).filePaths[0];
    },
    async chooseFileToSave(title, defaultPath) {
      return (await dialog.showSaveDialog(window(), { title, defaultPath })).filePath || undefined;
    },
  };
}

/** Opens an editor window with a backend of its own. The page has no Node and no preload script: only the API. */
export async function openWindow(folder?: string): Promise<void> {
  const server = await startEditor({
    folder,
    host: hostOf(
      () => window,
      (state) => showMenus(state),
    ),
  });
  const window: BrowserWindow = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: "#131418",
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  const showMenus = attachMenus(window);
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: "deny" }));
  webContents.on("will-navigate", (event) => {
    if (URL.parse(event.url)?.origin !== new URL(server.address).origin) event.preventDefault();
  });
  // The page objects to unloading while it has unsaved work. Electron would then refuse silently.
  webContents.on("will-prevent-unload", (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: "warning",
      message: "Close without saving?",
      detail: "Some documents have unsaved changes.",
      buttons: ["Cancel", "Close Without Saving"],
      defaultId: 0,
      cancelId: 0,
    });
    if (choice !== 1) return;
    server.backend.current?.overlay.clearAll();
    event.preventDefault();
  });
  window.on("closed", () => void server.close());
  await window.loadURL(server.address);
}
