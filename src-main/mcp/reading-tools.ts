import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { FileError } from "../../engine/core/problem.ts";
import { type EntityPair, inTreeOrder } from "../../engine/document/entity-record.ts";
import { entityFormatOf, formatOf } from "../../engine/document/format-of.ts";
import { suggest } from "../../engine/document/nearest.ts";
import { PrefabExpander } from "../../engine/document/prefab.ts";
import { isBinary } from "../library/content.ts";
import { scriptInfoOf } from "../library/importers/script.ts";
import { decodeText } from "../project/files.ts";
import { INSTALLATION } from "../project/installation.ts";
import { fieldTable } from "../reference/field-tables.ts";
import { componentSection, PAGES, printSections, type Section } from "../reference/pages.ts";
import { problemsIn } from "./problems.ts";
import { jsonResult, pathInput, textResult, tool } from "./tool.ts";
import { projectPath, requireText, startScenePath, type Workspace } from "./workspace.ts";

const MAX_READ_BYTES = 256 * 1024;
const TOPICS = ["components", "hooks", "api", "settings", "scripts", "manual"] as const;

const paging = {
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(1000).default(100),
};

async function manualSections(): Promise<Section[]> {
  const folder = join(INSTALLATION, "docs");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".md"));
  return Promise.all(
    names.map(async (name) => ({ name: name.slice(0, -3), text: await readFile(join(folder, name), "utf8") })),
  );
}

async function sectionsOf(topic: (typeof TOPICS)[number], workspace: Workspace): Promise<Section[]> {
  if (topic === "manual") return manualSections();
  if (topic !== "components" && topic !== "scripts") return PAGES[topic].sections();
  const own = (await workspace.view()).catalog.entries.flatMap((entry): Section[] => {
    const { component, fields } = scriptInfoOf(entry) ?? {};
    if (topic === "components") return component ? [componentSection(component)] : [];
    return fields ? [{ name: entry.path, text: fieldTable(fields) }] : [];
  });
  return topic === "scripts" ? own : [...PAGES.components.sections(), ...own];
}

export const describe = tool(
  {
    description:
      "Describes the engine: every component and its fields, the script hooks, the script API, the settings, or the " +
      "fields of this project's scripts. The manual has pages such as scripts, rules, physics, input, ui and shaders. " +
      "With no names, api and manual list theirs, and the other topics are given whole.",
    isReadOnly: true,
  },
  { topic: z.enum(TOPICS).default("components"), names: z.array(z.string()).optional() },
  async ({ topic, names }, workspace) => {
    const sections = await sectionsOf(topic, workspace);
    const known = sections.map(({ name }) => name);
    if (!names && (topic === "api" || topic === "manual")) return textResult(known.join(", "));
    const stranger = names?.find((name) => !known.includes(name));
    if (stranger !== undefined)
      throw new Error(`The topic "${topic}" has no "${stranger}". ${suggest(stranger, known)}`);
    return textResult(printSections(sections.filter(({ name }) => names?.includes(name) ?? true)) || "There are none.");
  },
);

export const list_assets = tool(
  { description: "Lists the assets, with the built-in ones and the parts of models.", isReadOnly: true },
  { kind: z.string().optional().describe("Such as scene, script or mesh."), search: z.string().default(""), ...paging },
  async ({ kind, search, offset, limit }, workspace) => {
    const { catalog, files, overlay, editor } = await workspace.view();
    const byPath = new Map(files.map((file) => [file.path, file]));
    const found = catalog.entries.filter(
      (entry) => (kind ?? entry.kind) === entry.kind && entry.path.toLowerCase().includes(search.toLowerCase()),
    );
    const assets = found.slice(offset, offset + limit).map(({ path, kind }) => {
      const { info, status } = byPath.get(path) ?? {};
      return {
        path,
        kind,
        info,
        hasErrors: status === "failed" || undefined,
        isUnsaved: overlay.has(path) || undefined,
      };
    });
    return jsonResult({ total: found.length, assets, isEditorOpen: editor !== undefined });
  },
);

export const query_scene = tool(
  {
    description:
      "Finds the entities of a scene or prefab that match every filter, parents first, with those inside prefab " +
      "instances. Fields at their defaults are left out.",
    isReadOnly: true,
  },
  {
    path: pathInput.optional().describe("By default, the start scene."),
    id: z.string().optional(),
    name: z.string().optional().describe("Any part of it, in any case."),
    tag: z.string().optional(),
    component: z.string().optional(),
    parent: z.string().optional().describe("An id."),
    ...paging,
  },
  async ({ path: given, id, name = "", tag, component, parent, offset, limit }, workspace) => {
    const view = await workspace.view();
    const path = given === undefined ? await startScenePath(view) : projectPath(given);
    const text = await requireText(view, path);
    if (!formatOf(path).hasEntities) throw new FileError(path, "This is no scene or prefab.");
    const own = [...entityFormatOf(path).parse(path, text).records];
    const expander = new PrefabExpander(view.catalog);
    const matches = ([key, record]: EntityPair): boolean | undefined =>
      (id ?? key) === key &&
      (parent ?? record.parent) === record.parent &&
      (record.name ?? "").toLowerCase().includes(name.toLowerCase()) &&
      (tag === undefined || record.tags?.includes(tag)) &&
      (component === undefined || Object.hasOwn(record.components ?? {}, component));
    const found = inTreeOrder([...own, ...own.flatMap((pair) => expander.inside(...pair))]).filter(matches);
    const entities = found.slice(offset, offset + limit).map(([id, record]) => ({ id, ...record }));
    return jsonResult({ path, total: found.length, entities });
  },
);

export const read_file = tool(
  { description: "Reads a text file, with the editor's unsaved changes.", isReadOnly: true },
  { path: pathInput },
  async ({ path: given }, workspace) => {
    const [view, path] = [await workspace.view(), projectPath(given)];
    const bytes = await view.overlay.read(path);
    if (!bytes) return textResult(await requireText(view, path));
    if (isBinary(bytes)) throw new FileError(path, "This is not text. list_assets tells what it holds.");
    if (bytes.length > MAX_READ_BYTES) throw new FileError(path, "It is over 256 KB. For a scene, use query_scene.");
    return textResult(decodeText(bytes));
  },
);

export const check = tool(
  { description: "Reports all that is wrong with references, documents, scripts and shaders.", isReadOnly: true },
  {},
  async (_input, workspace) => jsonResult({ problems: await problemsIn(await workspace.view(), true) }),
);
