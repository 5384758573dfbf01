import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a command line in the checkout, with its packages' commands on the path. Returns whether it succeeded. */
export function attempt(command, folder = root) {
  const PATH = join(root, "node_modules", ".bin") + delimiter + process.env.PATH;
  return spawnSync(command, { cwd: folder, shell: true, stdio: "inherit", env: { ...process.env, PATH } }).status === 0;
}

export function run(command, folder = root) {
  if (!attempt(command, folder)) process.exit(1);
}

/** Installs a folder's packages, unless they were installed from the same lock file. */
export function installPackages(folder = root) {
  const lock = readFileSync(join(folder, "package-lock.json"), "utf8");
  const installedFrom = join(folder, "node_modules", ".installed-from.json");
  if (existsSync(installedFrom) && readFileSync(installedFrom, "utf8") === lock) return;
  run(`npm ${existsSync(installedFrom) ? "install --no-save" : "ci"} --include=dev --loglevel=error`, folder);
  writeFileSync(installedFrom, lock);
}
