import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a command line in the checkout, with its packages' commands on the path. Returns whether it succeeded. */
export function attempt(command, folder = root, variables = {}) {
  const PATH = join(root, "node_modules", ".bin") + delimiter + process.env.PATH;
  return (
    spawnSync(command, { cwd: folder, shell: true, stdio: "inherit", env: { ...process.env, ...variables, PATH } })
      .status === 0
  );
}

export function run(command, folder = root) {
  if (!attempt(command, folder)) process.exit(1);
}

const lockOf = (folder) => readFileSync(join(folder, "package-lock.json"), "utf8");
const receiptOf = (folder) => join(folder, "node_modules", ".installed-from.json");

export function markInstalled(folder = root) {
  if (existsSync(join(folder, "node_modules"))) writeFileSync(receiptOf(folder), lockOf(folder));
}

/** Installs a folder's packages, unless they were installed from the same lock file. */
export function installPackages(folder = root) {
  const isInstalled = existsSync(receiptOf(folder));
  if (isInstalled && readFileSync(receiptOf(folder), "utf8") === lockOf(folder)) return;
  const command = `npm ${isInstalled ? "install --no-save" : "ci"} --include=dev --loglevel=error`;
  if (!attempt(command, folder, { DIORAMA_INSTALLING: "1" })) process.exit(1);
  markInstalled(folder);
}
