import { app, BrowserWindow, dialog, session } from "electron";
import { messageOf } from "../../engine/core/problem.ts";
import { openWindow } from "./window.ts";

/** What a game may ask for. The editor's page needs the clipboard as well. */
const PERMISSIONS = ["fullscreen", "pointerLock", "clipboard-sanitized-write"];

function open(folder?: string): void {
  openWindow(folder).catch((error) => {
    dialog.showErrorBox("Diorama could not open the project", messageOf(error));
    if (folder) open();
    else app.exit(1);
  });
}

app.enableSandbox();

app.on("window-all-closed", () => {
  if (process.platform !== "darwin") app.quit();
});

// No top-level await: Electron does not become ready until this module has finished loading.
app.whenReady().then(() => {
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(PERMISSIONS.includes(permission)),
  );
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => PERMISSIONS.includes(permission));
  app.on("activate", () => {
    if (BrowserWindow.getAllWindows().length === 0) open();
  });
  open(process.argv.slice(app.isPackaged ? 1 : 2).find((argument) => !argument.startsWith("-")));
});
