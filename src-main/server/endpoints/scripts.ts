import { z } from "zod";
import { engineTypes, packageTypes } from "../../project/script-types.ts";
import { endpoint } from "../endpoint.ts";

export const readTypes = endpoint({}, async (_input, { open }) => ({
  engine: await engineTypes(),
  packages: await packageTypes(open.project),
}));

/** Many at once, as saved. */
export const readScripts = endpoint({ paths: z.array(z.string()) }, async ({ paths }, { open }) => {
  const texts: string[] = [];
  for (const path of paths) texts.push((await open.project.readText(path)) ?? "");
  return texts;
});
