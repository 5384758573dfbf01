import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, sep } from "node:path";
import { z } from "zod";
import { THIS_SYSTEM } from "../../build/targets.ts";
import { createProject as create, TEMPLATES } from "../../project/create.ts";
import { readPreference, recentProjects, writePreference } from "../../project/preferences.ts";
import { endpoint } from "../endpoint.ts";

export const describe = endpoint({}, async (_input, { current, host }) => ({
  project: current && { folder: current.project.folder, name: basename(current.project.folder) },
  recent: (await recentProjects())
    .filter((folder) => existsSync(join(folder, "diorama.json")))
    .map((folder) => ({ folder, name: basename(folder) })),
  templates: TEMPLATES,
  home: homedir(),
  separator: sep as string,
  system: THIS_SYSTEM,
  isDesktop: host !== undefined,
}));

export const createProject = endpoint(
  { parent: z.string(), name: z.string(), template: z.string() },
  async ({ parent, name, template }, backend) => {
    if (!/^[^\\/:*?"<>|.][^\\/:*?"<>|]*$/.test(name)) {
      throw new Error('Give the project a name that does not start with a dot and has none of \\ / : * ? " < > |');
    }
    await create(join(parent, name), template);
    await backend.openProject(join(parent, name));
  },
);

export const openProject = endpoint({ folder: z.string() }, ({ folder }, backend) => backend.openProject(folder));

/** The user has been asked about unsaved work, so it is not offered back. */
export const closeProject = endpoint({}, (_input, backend) => {
  backend.current?.overlay.clearAll();
  return backend.closeProject();
});

export const getPreference = endpoint({ name: z.string() }, ({ name }) => readPreference(name));

export const setPreference = endpoint({ name: z.string(), value: z.unknown() }, ({ name, value }) =>
  writePreference(name, value),
);
