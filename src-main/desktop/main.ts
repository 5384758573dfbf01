import { basename, dirname, join, resolve } from "node:path";
import { app, BrowserWindow, dialog, session } from "electron";
import { messageOf } from "../../engine/core/problem.ts";
import { userDataFolder } from "../project/preferences.ts";
import { openWindow, unfinished } from "./window.ts";

/** What a game may ask for. The editor's page needs the clipboard as well. */
const PERMISSIONS = ["fullscreen", "pointerLock", "clipboard-sanitized-write", "clipboard-read"];

/** `path` is a project's folder or its `diorama.json`. */
async function open(path?: string): Promise<void> {
  await app.whenReady();
  try {
    await openWindow(path && basename(path) === "diorama.json" ? dirname(path) : path);
  } catch (error) {
    dialog.showErrorBox("Diorama could not open the project", messageOf(error));
    if (BrowserWindow.getAllWindows().length > 0) return;
    if (path) await open();
    else app.exit(1);
  }
}

function start(path: string | undefined): void {
  app.on("second-instance", (_event, _argv, _folder, data) => open((data as { path?: string }).path));
  app.on("open-file", (event, file) => {
    event.preventDefault();
    void open(file);
  });
  app.on("window-all-closed", () => {
    if (process.platform !== "darwin") app.quit();
  });
  app.on("will-quit", (event) => {
    if (unfinished.size === 0) return;
    event.preventDefault();
    void Promise.all(unfinished).then(() => app.quit());
  });
  // No top-level await: Electron does not become ready until this module has finished loading.
  void app.whenReady().then(async () => {
    const { defaultSession } = session;
    // The game's frame is another origin, and never gets the clipboard.
    const allows = (permission: string, isEditor: boolean): boolean =>
      PERMISSIONS.includes(permission) && (isEditor || !permission.startsWith("clipboard"));
    defaultSession.setPermissionRequestHandler((_contents, permission, answer, { isMainFrame }) =>
      answer(allows(permission, isMainFrame)),
    );
    defaultSession.setPermissionCheckHandler((_contents, permission, _origin, { isMainFrame }) =>
      allows(permission, isMainFrame),
    );
    await open(path);
    app.on("activate", () => {
      if (BrowserWindow.getAllWindows().length === 0) void open();
    });
  });
}

// Electron would otherwise treat the archives inside an exported desktop game as folders.
process.noAsar = true;
app.setPath("userData", join(userDataFolder(), "desktop"));
const argument = process.argv.slice(1).filter((word) => !word.startsWith("-"))[app.isPackaged ? 0 : 1];
const path = argument && resolve(argument);
// One process has all the windows, so that it can tell which projects are open.
if (app.requestSingleInstanceLock({ path })) start(path);
else app.quit();
