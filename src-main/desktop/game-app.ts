// The main process of a game that was exported for the desktop. It is copied as one file, so it imports none of ours.

import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { app, BrowserWindow, Menu, net, protocol, session } from "electron";

const SCHEME = "game";
const PERMISSIONS = ["fullscreen", "pointerLock"];
const POLICY = "default-src 'self' data: blob:; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'";

// A standard scheme has an origin, which saved data needs. `file:` would give the page the whole disk.
protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
]);
app.on("window-all-closed", () => app.quit());

async function serve({ url }: Request): Promise<Response> {
  const file = join(app.getAppPath(), "game", basename(new URL(url).pathname));
  const { body, headers } = await net.fetch(pathToFileURL(file).href);
  return new Response(body, { headers: [...headers, ["Content-Security-Policy", POLICY]] });
}

app.whenReady().then(() => {
  protocol.handle(SCHEME, serve);
  session.defaultSession.setPermissionRequestHandler((_contents, name, answer) => answer(PERMISSIONS.includes(name)));
  session.defaultSession.setPermissionCheckHandler((_contents, name) => PERMISSIONS.includes(name));
  // On macOS the menu is what makes Command+Q quit.
  Menu.setApplicationMenu(process.platform === "darwin" ? Menu.buildFromTemplate([{ role: "appMenu" }]) : null);
  const window = new BrowserWindow({
    width: 1280,
    height: 720,
    useContentSize: true,
    backgroundColor: "#000",
    icon: join(app.getAppPath(), "icon.png"),
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: "deny" }));
  webContents.on("will-navigate", (event) => event.preventDefault());
  webContents.on("before-input-event", (_event, { type, key, alt }) => {
    if (type === "keyDown" && (key === "F11" || (key === "Enter" && alt))) window.setFullScreen(!window.isFullScreen());
  });
  void window.loadURL(`${SCHEME}://app/index.html`);
});
