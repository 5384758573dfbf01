// What an editor needs in order to check a project's scripts: ours in the page, or another through tsconfig.json.

import { readdir, readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { printJson } from "../../engine/document/json.ts";
import { decodeText, isInside, realPathOf, unlessMissing, writeAtomically } from "./files.ts";
import { INSTALLATION } from "./installation.ts";
import type { Project } from "./project.ts";

export const COMPILER_OPTIONS = {
  target: "ES2023",
  module: "Preserve",
  moduleResolution: "Bundler",
  types: [],
  strict: true,
  allowJs: true,
  isolatedModules: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  noEmit: true,
};

/** Of npm packages' declarations, in characters. */
const MAX_PACKAGE_TYPES = 20_000_000;

async function textOf(file: string): Promise<string | undefined> {
  const bytes = await unlessMissing(readFile(file));
  return bytes && decodeText(bytes);
}

export async function engineTypes(): Promise<string> {
  return (await textOf(join(INSTALLATION, "dist", "diorama.d.ts"))) ?? "";
}

/** The project's own `tsconfig.json` is written only once, so it is the user's to add to and to commit. */
export async function writeScriptTypes(folder: string): Promise<void> {
  const generated = {
    "diorama.d.ts": await engineTypes(),
    "tsconfig.json": printJson({ compilerOptions: COMPILER_OPTIONS, files: ["diorama.d.ts"], include: ["../assets"] }),
  };
  for (const [name, text] of Object.entries(generated)) {
    const file = join(folder, "library", name);
    if ((await textOf(file)) !== text) await writeAtomically(file, text);
  }
  const own = join(folder, "tsconfig.json");
  if ((await textOf(own)) === undefined) await writeAtomically(own, printJson({ extends: "./library/tsconfig.json" }));
}

/** The declarations of the packages that the project depends on, by path from the project's folder. */
export async function packageTypes({ folder }: Project): Promise<Record<string, string>> {
  const dependenciesIn = async (directory: string, kinds: string[]): Promise<string[]> => {
    // npm itself reports a damaged package.json.
    const json = await textOf(join(directory, "package.json"))
      .then((text = "{}") => JSON.parse(text))
      .catch(() => ({}));
    return kinds.flatMap((kind) => Object.keys(json?.[kind] ?? {}));
  };
  const names = new Set(await dependenciesIn(folder, ["dependencies", "devDependencies"]));
  const types: Record<string, string> = {};
  let size = 0;
  for (const name of names) {
    const directory = join(folder, "node_modules", name);
    if (name === "diorama" || name === "typescript" || !isInside(folder, await realPathOf(directory))) continue;
    for (const entry of (await unlessMissing(readdir(directory, { recursive: true, withFileTypes: true }))) ?? []) {
      if (size > MAX_PACKAGE_TYPES) return types;
      if (!entry.isFile() || !/\.d\.[cm]?ts$|^package\.json$/.test(entry.name)) continue;
      const file = join(entry.parentPath, entry.name);
      const text = (await textOf(file)) ?? "";
      types[file.slice(folder.length + 1).replaceAll(sep, "/")] = text;
      size += text.length;
    }
    for (const inner of await dependenciesIn(directory, ["dependencies"])) names.add(inner);
  }
  return types;
}
