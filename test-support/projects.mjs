// Temporary projects and the built command, for unit tests, browser tests and benchmarks.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../scripts/shell.mjs";

export const CLI = join(root, "dist", "main", "cli.js");
export const SAMPLES = join(root, "..", "shared", "samples");
export const hasSamples = existsSync(SAMPLES);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "diorama-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
// Tests must never touch the preferences of whoever runs them.
process.env.DIORAMA_USER_DATA = join(scratch, "user-data");

export function tempFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

/** Writes files under a project's `assets/`: text and bytes as they are, anything else as JSON. */
export function writeAssets(project, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(project, "assets", path);
    mkdirSync(dirname(file), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2));
  }
}

/** Sets members of a project's `diorama.json`. */
export function writeSettings(project, members) {
  const file = join(project, "diorama.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...members }, null, 2));
}

/** A copy of a template, or of `empty` less its tests, with `files` added. Its start scene is `scenes/main.scene`. */
export function makeProject(files = {}, template = undefined) {
  const project = tempFolder();
  cpSync(join(root, "assets", "templates", template ?? "empty"), project, { recursive: true });
  if (!template) rmSync(join(project, "assets", "tests"), { recursive: true, force: true });
  writeAssets(project, files);
  return project;
}

/** The `files` for a start scene with these entities. */
export function mainScene(entities) {
  return { "scenes/main.scene": { version: 1, entities } };
}

/** Runs the built command. With `--json`, `json` is what it printed. */
export function diorama(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 30 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
  return { status, stdout, stderr, json: args.includes("--json") ? JSON.parse(stdout) : undefined };
}

/** Runs `diorama edit --browser`, inside the command `wrapper` if given, and resolves once it has printed its address. */
export async function startBackend(project, command = CLI, wrapper = []) {
  const [program, ...args] = [
    ...wrapper,
    process.execPath,
    command,
    "edit",
    ...(project ? [project] : []),
    "--browser",
    "--no-open",
  ];
  const backend = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface(backend.stdout), "line");
  return { address, backend };
}

/** Exports a project as one file, and returns that file. */
export function exportHtml(project) {
  const file = join(tempFolder(), "game.html");
  const { status, stderr } = diorama("export", project, "--target", "html", "--out", file);
  if (status !== 0) throw new Error(stderr);
  return file;
}
