// Plain JavaScript, because the test and benchmark scripts use it with no build.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];

/** Where browsers are on the systems that do not put them on the path. */
const PLACES = [
  ...["Google Chrome", "Chromium", "Microsoft Edge"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
  ...["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
    .flatMap((name) => process.env[name] ?? [])
    .flatMap((folder) =>
      ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].map((file) =>
        join(folder, file),
      ),
    ),
];

export function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export function findBrowser() {
  return process.env.DIORAMA_BROWSER ?? NAMES.map(onPath).find(Boolean) ?? PLACES.find(existsSync);
}

export function hasMesa() {
  return ["x86_64", "aarch64"].some((machine) => existsSync(`/usr/lib/${machine}-linux-gnu/libEGL_mesa.so.0`));
}

/** Playwright's launch options for a browser with WebGL. Mesa draws instances six times faster than SwiftShader. */
export function launchOptions() {
  const graphics = hasMesa()
    ? ["--use-angle=gl-egl", "--ignore-gpu-blocklist"]
    : ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return { executablePath: findBrowser(), args: [...graphics, "--disable-quic", "--disable-background-networking"] };
}
