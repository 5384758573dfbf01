import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { endpoint } from "../endpoint.ts";
import { menuEntry } from "../menus.ts";

/** For the page's own folder dialog. It gives the names of folders and never a file's contents. */
export const listFolders = endpoint({ folder: z.string() }, async (input) => {
  let folder = resolve(input.folder);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  const folders = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(({ name }) => ({
      name,
      folder: join(folder, name),
      isProject: existsSync(join(folder, name, "diorama.json")),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return { folder, parent: dirname(folder), folders };
});

/** The system's dialogs, in the desktop app. */
export const chooseFolder = endpoint(
  { title: z.string(), start: z.string().optional() },
  ({ title, start }, { host }) => host?.chooseFolder(title, start),
);

export const chooseFileToSave = endpoint({ title: z.string(), start: z.string() }, ({ title, start }, { host }) =>
  host?.chooseFileToSave(title, start),
);

export const showMenus = endpoint({ menus: z.array(menuEntry), isTyping: z.boolean() }, (state, { host }) =>
  host?.showMenus(state),
);
