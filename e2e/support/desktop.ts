// The editor in real Electron. ELECTRON_OVERRIDE_DIST_PATH names a folder with another build of it.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { launchOptions } from "../../scripts/browser.mjs";
import { root } from "../../scripts/shell.mjs";

/** Undefined where the binary has not been downloaded, or could show no window. */
export function electronBinary() {
  const folder = join(root, "node_modules", "electron");
  const name = existsSync(join(folder, "path.txt")) ? readFileSync(join(folder, "path.txt"), "utf8") : "electron";
  const binary = join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, "dist"), name);
  const hasDisplay = process.platform !== "linux" || process.env.DISPLAY;
  return hasDisplay && existsSync(binary) ? binary : undefined;
}

/** Starts the app with its dialogs replaced: each takes the next of the global `answers`, and adds itself to `asked`. */
export async function launchDesktop({ _electron }, ...args) {
  const app = await _electron.launch({
    executablePath: electronBinary(),
    args: [root, ...args, ...launchOptions().args],
  });
  await app.evaluate(({ BrowserWindow, dialog, shell }) => {
    // Electron has no way to read a window's menu.
    const { setMenu } = BrowserWindow.prototype;
    BrowserWindow.prototype.setMenu = function (menu) {
      this.nativeMenu = menu;
      setMenu.call(this, menu);
    };
    Object.assign(globalThis, { answers: [], asked: [] });
    const answer = (question, usual) => asked.push(question) && (answers.shift() ?? usual);
    const press = (_window, { message, buttons }) => buttons.indexOf(answer(message, "Don't Save"));
    dialog.showMessageBoxSync = press;
    // As a real one, it never answers within the event that opened it.
    dialog.showMessageBox = (window, options) =>
      new Promise((resolve) => setTimeout(resolve, 0, { response: press(window, options) }));
    dialog.showOpenDialog = async (_window, { title }) => ({ filePaths: [answer(title)] });
    dialog.showErrorBox = (_title, text) => asked.push(text);
    shell.openExternal = async (url) => asked.push(url);
  });
  return app;
}

export const answerWith = (app, answer) => app.evaluate((_electron, answer) => answers.push(answer), answer);
export const askedBy = (app) => app.evaluate(() => asked);

export async function openInWindow(page, folder?: string) {
  await page.waitForURL(/token=/);
  await page.evaluate(async (folder) => {
    const headers = { Authorization: `Bearer ${location.hash.split("=")[1]}` };
    const body = JSON.stringify({ folder });
    await fetch(`/api/${folder ? "openProject" : "closeProject"}`, { method: "POST", headers, body });
  }, folder);
  await page.reload();
}

/** Clicks an item of the window's native menus, once it is enabled. */
export async function chooseNative(app, trail) {
  const patterns = trail.map((name) => (name instanceof RegExp ? name.source : `^${name.replace(/[^\w ]/g, "\\$&")}`));
  const click = ({ BrowserWindow, Menu }, patterns) => {
    const [window] = BrowserWindow.getAllWindows();
    let item = { submenu: window.nativeMenu ?? Menu.getApplicationMenu() };
    for (const pattern of patterns)
      item = item?.submenu?.items.find(({ label }) => new RegExp(pattern, "i").test(label));
    if (item?.enabled) item.click({}, window, window.webContents);
    return Boolean(item?.enabled);
  };
  await expect.poll(() => app.evaluate(click, patterns)).toBe(true);
}

/** Opens, in a window of the app's, the address that an action hands to the user's browser. */
export async function openedByApp(app, action) {
  await action();
  await expect.poll(async () => (await askedBy(app)).at(-1)).toMatch(/^http:/);
  const [page] = await Promise.all([
    app.waitForEvent("window"),
    app.evaluate(({ BrowserWindow }) => new BrowserWindow().loadURL(asked.at(-1))),
  ]);
  return page;
}
