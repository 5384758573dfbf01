import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import open from "open";
import { INSTALLATION } from "../project/installation.ts";
import { Project } from "../project/project.ts";
import { startEditor } from "../server/server.ts";
import type { Outcome } from "./report.ts";

interface EditOptions {
  browser?: boolean;
  open: boolean;
  port?: number;
}

/** Runs the desktop app until it quits. If it cannot start, returns why. */
async function runDesktop(folder: string | undefined): Promise<string | undefined> {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return "there is no display";
  let electronPackage: string;
  try {
    electronPackage = createRequire(import.meta.url).resolve("electron");
  } catch {
    return "it is not installed";
  }
  // Loading the package downloads the binary on first use, and is noisy when that fails.
  const lookup = spawnSync(process.execPath, ["-p", "require(process.argv[1])", electronPackage], { encoding: "utf8" });
  if (lookup.status !== 0) return "its binary could not be downloaded";
  const binary = lookup.stdout.trim().split("\n").at(-1) as string;
  // Terminals inside other Electron apps set this, and it would make ours run as plain Node.
  const { ELECTRON_RUN_AS_NODE: _runAsNode, ...env } = process.env;
  const app = spawn(binary, [INSTALLATION, ...(folder ? [resolve(folder)] : [])], {
    env,
    stdio: ["ignore", "inherit", "pipe"],
  });
  let lastError = "";
  app.stderr.setEncoding("utf8").on("data", (text: string) => {
    lastError = text.trim().split("\n").at(-1) ?? "";
  });
  const [status] = await once(app, "close").catch((error: Error) => [error.message]);
  return status === 0 ? undefined : lastError || `it ended with ${status}`;
}

export async function edit(folder: string | undefined, options: EditOptions): Promise<Outcome> {
  if (folder) await Project.open(folder);
  if (!options.browser) {
    const obstacle = await runDesktop(folder);
    if (!obstacle) return {};
    console.error(`Electron cannot start (${obstacle}), so the editor is served to your browser.`);
  }
  const { address } = await startEditor({ folder, port: options.port });
  // The address is printed either way, so a machine with no browser loses nothing.
  if (options.open) await open(address).catch(() => undefined);
  return { text: address };
}
