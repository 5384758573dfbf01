import { cp, readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { printJson } from "../../engine/document/json.ts";
import { unlessMissing, writeAtomically } from "./files.ts";
import { writeGitFiles } from "./git.ts";
import { TEMPLATES_FOLDER } from "./installation.ts";
import { writeScriptTypes } from "./script-types.ts";

export interface Template {
  name: string;
  title: string;
  description: string;
}

/** Each is a complete project in `assets/templates/`. */
export const TEMPLATES: readonly Template[] = [
  { name: "starter", title: "Starter", description: "A small lit 3D scene with a custom shader and a script." },
  { name: "shaders", title: "Shaders", description: "A shrine at sunset that shows every shader template." },
  { name: "2d", title: "2D", description: "A fox that runs and jumps through a level of tiles." },
  { name: "dash", title: "Dash", description: "A one-button rhythm runner, with music, menus and a painted level." },
  { name: "fighter", title: "Fighter", description: "A fighting game, with a sprite fighter, a 3D one and training." },
  { name: "platformer", title: "Platformer", description: "A radish that hops across islands in the sky, in 3D." },
  { name: "empty", title: "Empty", description: "A camera and a light." },
];

/** Makes a project in a folder that is new or holds only hidden files, such as `.git`. */
export async function createProject(folder: string, template: string): Promise<void> {
  if (!TEMPLATES.some(({ name }) => name === template)) {
    throw new Error(
      `There is no template "${template}". Choose from: ${TEMPLATES.map(({ name }) => name).join(", ")}.`,
    );
  }
  const existing = (await unlessMissing(readdir(folder))) ?? [];
  if (existing.some((name) => !name.startsWith("."))) throw new Error(`${resolve(folder)} is not empty.`);
  const source = join(TEMPLATES_FOLDER, template);
  await cp(source, folder, { recursive: true, filter: (file) => file !== join(source, "library") });
  const settings = JSON.parse(await readFile(join(source, "diorama.json"), "utf8"));
  await writeAtomically(join(folder, "diorama.json"), printJson({ ...settings, title: basename(resolve(folder)) }));
  await writeGitFiles(folder);
  // It needs the whole engine, which the start screen should not wait for.
  await (await import("./outside-files.ts")).writeOutsideFiles(folder);
  await writeScriptTypes(folder);
}
