// Writes docs/reference/ from the engine's source, and lays out the templates' scenes as the editor does.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./shell.mjs";

// Two levels below the root, as the code expects.
const outfile = join(root, "dist", "scripts", "generate.mjs");
const { outputFiles } = await build({
  entryPoints: [join(root, "src-main", "reference", "generate.ts")],
  bundle: true,
  write: false,
  packages: "external",
  platform: "node",
  format: "esm",
});

function update(file, text) {
  if (existsSync(file) && readFileSync(file, "utf8") === text) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

update(outfile, outputFiles[0].text);
const { referenceFiles, templateFiles } = await import(pathToFileURL(outfile));
for (const [file, text] of [...referenceFiles(), ...templateFiles()]) update(file, text);
