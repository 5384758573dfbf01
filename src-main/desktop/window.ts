import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { BrowserWindow, dialog, shell } from "electron";
import { INSTALLATION } from "../project/installation.ts";
import type { Host } from "../server/host.ts";
import { startEditor } from "../server/server.ts";
import { guardWindow } from "./guard.ts";
import { attachMenus } from "./menu.ts";
import { lastPlacement, rememberPlacement } from "./placement.ts";

/** Each window, with the folder of the project that it has open or is opening. */
const windows = new Map<BrowserWindow, () => string | undefined>();
/** What closed windows still have to write. The app waits for it before it quits. */
export const unfinished = new Set<Promise<unknown>>();

function finishFirst(work: Promise<unknown>): void {
  const settled = work.catch(console.error).finally(() => unfinished.delete(settled));
  unfinished.add(settled);
}

/** Brings forward the window that has this project, if another than `asker` does. */
function focusProject(folder: string, asker?: BrowserWindow): boolean {
  const [window] = [...windows].find(([other, folderOf]) => other !== asker && folderOf() === folder) ?? [];
  if (window?.isMinimized()) window.restore();
  window?.focus();
  return window !== undefined;
}

function hostOf(window: BrowserWindow): Host {
  return {
    showMenus: attachMenus(window),
    showElsewhere: (folder) => focusProject(folder, window),
    trash: (file) => shell.trashItem(file),
    reveal: (file) => shell.showItemInFolder(file),
    async chooseFolder(title, defaultPath) {
      const properties = ["openDirectory", "createDirectory"] as const;
      return (await dialog.showOpenDialog(window, { title, defaultPath, properties: [...properties] })).filePaths[0];
    },
    async chooseFileToSave(title, defaultPath) {
      return (await dialog.showSaveDialog(window, { title, defaultPath })).filePath || undefined;
    },
  };
}

/** Opens an editor window with a backend of its own. The page has no Node and no preload script: only the API. */
export async function openWindow(given?: string): Promise<void> {
  const folder = given && (await realpath(given));
  const { isMaximized, ...bounds } = await lastPlacement();
  if (folder && focusProject(folder)) return;
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: "#121317",
    icon: join(INSTALLATION, "assets", "icons", "icon.png"),
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  if (isMaximized) window.maximize();
  windows.set(window, () => folder);
  window.on("close", () => finishFirst(rememberPlacement(window)));
  window.on("closed", () => windows.delete(window));
  const server = await startEditor({ host: hostOf(window) });
  const { backend } = server;
  window.on("closed", () => finishFirst(server.close()));
  guardWindow(window, server);
  // A project that does not open leaves the start screen.
  const [opening] = await Promise.allSettled([folder && backend.openProject(folder)]);
  if (window.isDestroyed()) return server.close();
  windows.set(window, () => backend.current?.project.folder);
  await window.loadURL(server.address);
  if (opening.status === "rejected") throw opening.reason;
}
