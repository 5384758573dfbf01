import { randomUUID } from "node:crypto";
import { FileError, type Problem, toProblem } from "../../engine/core/problem.ts";
import { isPlain, type Plain } from "../../engine/core/values.ts";
import { printJson } from "../../engine/document/json.ts";
import { parseVersioned } from "../../engine/document/version.ts";
import { decodeText, hashOf } from "../project/files.ts";
import type { Project } from "../project/project.ts";

export interface Meta {
  version: number;
  id: string;
  /** Where the file was when this was written, which tells a copy from its original. */
  path: string;
  settings: Plain;
}

interface Sidecar {
  path: string;
  meta?: Meta;
  hash: string | null;
  problem?: Problem;
}

async function readSidecar(project: Project, path: string): Promise<Sidecar> {
  const metaPath = `${path}.meta`;
  try {
    const bytes = await project.read(metaPath);
    if (!bytes) return { path, hash: null };
    const { settings = {}, ...json } = parseVersioned(metaPath, decodeText(bytes));
    if (typeof json.id !== "string" || !isPlain(settings))
      throw new FileError(metaPath, 'It needs an "id" and "settings".');
    return { path, meta: { ...json, settings } as Meta, hash: hashOf(bytes) };
  } catch (error) {
    return { path, hash: null, problem: toProblem(error, metaPath) };
  }
}

/** Gives every file a `.meta` with an id of its own. A damaged `.meta` is left as it is, and gives a problem. */
export async function settleMetas(project: Project, paths: readonly string[]): Promise<Map<string, Meta | Problem>> {
  const sidecars = await Promise.all(paths.map((path) => readSidecar(project, path)));
  const isOriginal = ({ path, meta }: Sidecar): number => Number(meta?.path === path);
  const taken = new Set<string>();
  const result = new Map<string, Meta | Problem>();
  for (const { path, meta, hash, problem } of sidecars.sort((a, b) => isOriginal(b) - isOriginal(a))) {
    const id = meta && !taken.has(meta.id) ? meta.id : randomUUID();
    const settled: Meta = { version: 1, ...meta, id, path, settings: meta?.settings ?? {} };
    taken.add(id);
    result.set(path, problem ?? settled);
    if (problem || (meta?.id === id && meta.path === path)) continue;
    await project.write(`${path}.meta`, printJson(settled), hash).catch((error) => {
      result.set(path, toProblem(error, `${path}.meta`));
    });
  }
  return result;
}
