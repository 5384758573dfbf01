// What `npm run format` brings up to date besides the code.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { entityFormat } from "../../engine/document/formats.ts";
import { INSTALLATION, TEMPLATES_FOLDER } from "../project/installation.ts";
import { PAGES, printPage } from "./pages.ts";

/** By file, what it should hold. */
export function referenceFiles(): [file: string, text: string][] {
  return Object.entries(PAGES).map(([name, page]) => [
    join(INSTALLATION, "docs", "reference", `${name}.md`),
    printPage(page),
  ]);
}

/** The templates' scenes and prefabs as the editor would write them, so that a user's first edit is a small diff. */
export function templateFiles(): [file: string, text: string][] {
  return readdirSync(TEMPLATES_FOLDER, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(scene|prefab)$/.test(path))
    .map((path) => join(TEMPLATES_FOLDER, path))
    .map((file) => [file, entityFormat.print(entityFormat.parse(file, readFileSync(file, "utf8")))]);
}
