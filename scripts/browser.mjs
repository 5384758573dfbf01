import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, run } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const DEBIAN_PACKAGES = "chromium libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri";

function onPath(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

function findBrowser() {
  return process.env.DIORAMA_BROWSER ?? NAMES.map(onPath).find(Boolean);
}

function hasMesa() {
  return ["x86_64", "aarch64"].some((machine) => existsSync(`/usr/lib/${machine}-linux-gnu/libEGL_mesa.so.0`));
}

/** Uses a browser on the path, else installs the system's package, else Playwright's. */
export function installBrowser() {
  if (onPath("apt-get") && process.getuid?.() === 0 && !(findBrowser() && hasMesa())) {
    attempt(`apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${DEBIAN_PACKAGES}`);
  }
  if (!findBrowser()) run("playwright install chromium");
}

/** Playwright's launch options for a browser with WebGL. Mesa draws instances six times faster than SwiftShader. */
export function launchOptions() {
  const graphics = hasMesa()
    ? ["--use-angle=gl-egl", "--ignore-gpu-blocklist"]
    : ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return { executablePath: findBrowser(), args: [...graphics, "--disable-quic", "--disable-background-networking"] };
}
