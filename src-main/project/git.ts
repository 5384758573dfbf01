import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { decodeText, unlessMissing, writeAtomically } from "./files.ts";
import { INSTALLATION } from "./installation.ts";

const MERGED = [
  "*.scene",
  "*.prefab",
  "*.scene.xml",
  "*.prefab.xml",
  "*.material",
  "*.program",
  "*.fighter",
  "diorama.json",
];

const GIT_FILES: Readonly<Record<string, readonly string[]>> = {
  ".gitignore": ["/library", "node_modules"],
  ".gitattributes": [...MERGED.map((pattern) => `${pattern} text eol=lf merge=diorama`), "*.meta text eol=lf"],
};

/** Adds the lines that are missing, and keeps all that is there. */
export async function writeGitFiles(folder: string): Promise<void> {
  for (const [name, lines] of Object.entries(GIT_FILES)) {
    const text = decodeText((await unlessMissing(readFile(join(folder, name)))) ?? new Uint8Array());
    const missing = lines.filter((line) => !text.split(/\r?\n/).includes(line));
    if (missing.length === 0) continue;
    await writeAtomically(join(folder, name), `${text}${/[^\n]$/.test(text) ? "\n" : ""}${missing.join("\n")}\n`);
  }
}

/** Git runs a driver through `sh`, on Windows too, after replacing what follows a percent sign. */
function quoted(path: string): string {
  return `'${path.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
}

/** Tells the project's repository to merge with this installation, which need not be on the PATH. */
export async function registerMergeDriver(folder: string): Promise<void> {
  const command = [process.execPath, join(INSTALLATION, "dist", "main", "cli.js")].map(quoted).join(" ");
  const driver = `${process.versions.electron ? "ELECTRON_RUN_AS_NODE=1 " : ""}${command} merge -- %O %A %B %P`;
  // Windows looks for a program in the working folder first, so that must not be the project's.
  await promisify(execFile)("git", ["-C", folder, "config", "--local", "merge.diorama.driver", driver], {
    cwd: INSTALLATION,
  }).catch(({ code, stderr }) => {
    if (code === "ENOENT") throw new Error("Git is not installed, or not on the PATH.");
    throw new Error(`Git refused: ${stderr.trim()}. If the project is not a repository yet, run "git init" in it.`);
  });
  await writeGitFiles(folder);
}
