import { rm } from "node:fs/promises";
import { posix } from "node:path";
import type { Catalog } from "../../engine/core/assets.ts";
import { FileError } from "../../engine/core/problem.ts";
import { runningValues } from "../../engine/core/values.ts";
import { changeBetween } from "../../engine/document/contents.ts";
import { formatOf } from "../../engine/document/format-of.ts";
import { objectFormat, WHOLE } from "../../engine/document/formats.ts";
import { projectFields, SETTINGS_PATH } from "../../engine/settings.ts";
import { catalogOf } from "../library/catalog.ts";
import { isDocument } from "../library/kinds.ts";
import type { Library } from "../library/library.ts";
import type { LibraryEntry, LibraryFile } from "../library/types.ts";
import { decodeText, hashOf } from "../project/files.ts";
import type { UnsavedWork } from "../project/journal.ts";
import { Overlay } from "../project/overlay.ts";
import type { Project } from "../project/project.ts";
import type { OutsideStep } from "../server/page-requests.ts";
import { editorsOf, type RunningEditor } from "../server/running-editors.ts";

type Unsaved = { path: string; text: string }[];

/** The project as its user sees it: the files, under an open editor's unsaved work. */
export interface View {
  library: Library;
  overlay: Overlay;
  files: readonly LibraryFile[];
  catalog: Catalog<LibraryEntry>;
  editor?: RunningEditor;
}

/** `before` is missing for a new file. */
export interface Rewrite {
  path: string;
  before?: string;
  after: string;
}

/** As the project names it. The settings may be given as "diorama.json". */
export function projectPath(given: string): string {
  return given === "diorama.json" ? SETTINGS_PATH : posix.normalize(given.replaceAll("\\", "/"));
}

export function hasRecords(path: string): boolean {
  return path === SETTINGS_PATH || isDocument(path);
}

export async function textIn({ overlay }: View, path: string): Promise<string | undefined> {
  const bytes = await overlay.read(path);
  return bytes && decodeText(bytes);
}

export async function requireText(view: View, path: string): Promise<string> {
  const text = await textIn(view, path);
  if (text === undefined) throw new FileError(path, "There is no such file. Paths are relative to assets/.");
  return text;
}

export async function startScenePath(view: View): Promise<string> {
  const settings = objectFormat.parse(SETTINGS_PATH, await requireText(view, SETTINGS_PATH)).records.get(WHOLE);
  const scene = view.catalog.find(runningValues(projectFields, settings).startScene);
  if (!scene) throw new FileError(SETTINGS_PATH, 'It has no "startScene", so give a path.');
  return scene.path;
}

/** Undefined if that editor has gone, or has no page on this project. */
async function syncWith(
  { port, token }: RunningEditor,
  folder: string,
  step?: OutsideStep,
): Promise<Unsaved | undefined> {
  const request = {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify({ folder, step }),
  };
  const response = await fetch(`http://127.0.0.1:${port}/api/syncWithPage`, request).catch((error) => {
    if (error.cause?.code !== "ECONNREFUSED") throw error;
  });
  if (!response) return undefined;
  const { result, message } = await response.json();
  if (!response.ok) throw new Error(message);
  return result;
}

/** Undefined for a file that the editor could not open: a new one, or a damaged document. */
function asEdit({ path, before, after }: Rewrite): UnsavedWork | undefined {
  if (before === undefined) return undefined;
  if (!hasRecords(path)) return { path, base: before, text: after };
  const format = formatOf(path);
  try {
    return { path, change: [...changeBetween(format.parse(path, before), format.parse(path, after))] };
  } catch {
    return undefined;
  }
}

/** Writes them all and returns what takes them back, or writes none. */
async function writeAll(project: Project, rewrites: readonly Rewrite[]): Promise<() => Promise<void>> {
  const undos: (() => Promise<unknown>)[] = [];
  const undo = async (): Promise<void> => void (await Promise.allSettled(undos.map((one) => one())));
  try {
    for (const { path, before, after } of rewrites) {
      const old = await project.read(path);
      if ((old && decodeText(old)) !== before)
        throw new FileError(path, "It has just changed on disk. Look again, and retry.");
      const hash = await project.write(path, after, old ? hashOf(old) : null);
      undos.push(async () => (old ? project.write(path, old, hash) : rm(await project.locate(path))));
    }
  } catch (error) {
    await undo();
    throw error;
  }
  return undo;
}

/** Reads and changes a project: through its editor while one is open, and otherwise in the files. */
export class Workspace {
  /** By path, the unsaved texts that hold nothing of the user's. */
  readonly #ownUnsaved = new Map<string, string>();

  constructor(private readonly library: Library) {}

  async view(): Promise<View> {
    const { library } = this;
    const overlay = new Overlay(library.project);
    let editor: RunningEditor | undefined;
    for (const running of await editorsOf(library.project.folder)) {
      const unsaved = await syncWith(running, library.project.folder);
      if (!unsaved) continue;
      for (const file of unsaved) overlay.add(file);
      editor = running;
      break;
    }
    await library.refresh();
    const files = await library.filesUnder(overlay);
    return { library, overlay, files, catalog: catalogOf(files), editor };
  }

  /** Whether the editor holds changes to the file that its user made and has not saved. */
  hasUsersWork({ overlay }: View, { path, before }: Rewrite): boolean {
    return overlay.has(path) && this.#ownUnsaved.get(path) !== before;
  }

  /** Makes all the changes or none, and says where they went. */
  async commit(view: View, label: string, all: readonly Rewrite[]): Promise<"editor" | "files"> {
    const { project } = this.library;
    const rewrites = all.filter(({ before, after }) => before !== after);
    const edits = rewrites.map((rewrite) => view.editor && asEdit(rewrite));
    const undo = await writeAll(
      project,
      rewrites.filter((_, at) => !edits[at]),
    );
    const files = edits.flatMap((edit) => (edit && edit.change?.length !== 0 ? edit : []));
    if (!view.editor || files.length === 0) return "files";
    try {
      const unsaved = await syncWith(view.editor, project.folder, { label: `Assistant: ${label}`, files });
      if (!unsaved) throw new Error("The editor has just closed. Nothing was changed: try again.");
      for (const { path, text } of unsaved) {
        const rewrite = rewrites.find((one) => one.path === path);
        if (rewrite && !this.hasUsersWork(view, rewrite)) this.#ownUnsaved.set(path, text);
      }
      return "editor";
    } catch (error) {
      await undo();
      throw error;
    }
  }
}
