// Joins the engine's declarations into the one file that Monaco and projects' tsconfig.json read.

import { readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { root } from "./shell.mjs";

export function joinDeclarations() {
  const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const names = new Map(
    Object.entries(exports).flatMap(([entry, { types }]) =>
      types ? [[posix.relative("dist/engine", types), posix.join("diorama", entry)]] : [],
    ),
  );
  const modules = [];
  // The map grows as imports are met.
  for (const [file, name] of names) {
    const text = readFileSync(join(root, "dist/engine", file), "utf8")
      .replace(/(from |import\(?) ?"(\.[^"]*)\.[jt]s"/g, (_whole, keyword, path) => {
        const imported = posix.join(posix.dirname(file), path);
        if (!names.has(`${imported}.d.ts`)) names.set(`${imported}.d.ts`, `diorama/internal/${imported}`);
        return `${keyword}"${names.get(`${imported}.d.ts`)}"`;
      })
      .replace(/^(export )?declare /gm, "$1");
    modules.push(`declare module "${name}" {\n${text}}\n`);
  }
  writeFileSync(join(root, "dist", "diorama.d.ts"), modules.join(""));
}
