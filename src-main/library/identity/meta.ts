import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isEqual } from "../../../engine/core/equal.ts";
import { FileError, type Problem, toProblem } from "../../../engine/core/problem.ts";
import { isPlain, type Plain } from "../../../engine/core/values.ts";
import { printJson } from "../../../engine/document/json.ts";
import { parseVersioned } from "../../../engine/document/version.ts";
import { decodeText, unlessMissing, writeAtomically } from "../../project/files.ts";
import type { Project } from "../../project/project.ts";
import type { CacheRecord } from "../cache.ts";
import type { PartMemory } from "./part-keys.ts";

export interface Meta extends PartMemory {
  version: number;
  id: string;
  /** Where the file was when this was written, which tells a copy from its original. */
  path: string;
  /** Of a binary file, so that any clone can follow a move. In a text file's, it would make every merge conflict. */
  hash?: string;
  settings: Plain;
  /** The ids of a model's meshes, materials, textures and clips, by key. */
  parts?: Record<string, string>;
}

export function metaFile(project: Project, path: string): string {
  return join(project.assetsFolder, `${path}.meta`);
}

/** `path` is the asset's, as a scan found it. A `.meta` with no bytes holds nothing to lose, and counts as missing. */
export async function readMeta(project: Project, path: string): Promise<Meta | Problem | undefined> {
  const metaPath = `${path}.meta`;
  try {
    const bytes = await unlessMissing(readFile(metaFile(project, path)));
    if (!bytes?.length) return undefined;
    const text = decodeText(bytes);
    if (text.startsWith("fileFormatVersion:")) {
      throw new FileError(metaPath, "This .meta is Unity's. Delete it, and Diorama will write its own.");
    }
    const { settings = {}, ...json } = parseVersioned(metaPath, text);
    if (typeof json.id !== "string" || !json.id || !isPlain(settings)) {
      throw new FileError(metaPath, 'It needs an "id" and "settings".');
    }
    return { ...json, path: typeof json.path === "string" ? json.path : "", settings } as Meta;
  } catch (error) {
    return toProblem(error, metaPath);
  }
}

export function isMeta(read: Meta | Problem | undefined): read is Meta {
  return read !== undefined && "id" in read;
}

export function printMeta({
  version,
  id,
  path,
  hash,
  settings,
  parts,
  fingerprints,
  renamed,
  ...others
}: Meta): string {
  return printJson({ version, id, path, hash, settings, parts, fingerprints, renamed, ...others });
}

export async function writeMeta(project: Project, meta: Meta): Promise<void> {
  await writeAtomically(await project.locate(`${meta.path}.meta`), printMeta(meta));
}

/** With the hash and parts of a successful import. The same object if it has them. */
export function withImportFacts(meta: Meta, record: CacheRecord | undefined): Meta {
  if (record?.file.id !== meta.id || record.file.status === "failed") return meta;
  const hash = record.isBinary ? record.file.hash : undefined;
  const ids = record.file.assets.slice(1).map(({ id }) => id);
  const parts =
    ids.length > 0 ? Object.fromEntries(ids.sort().map((id) => [id.slice(meta.id.length + 1), id])) : undefined;
  const { fingerprints, renamed } = record.memory ?? {};
  const isKnown = isEqual(
    [hash, parts, fingerprints, renamed],
    [meta.hash, meta.parts, meta.fingerprints, meta.renamed],
  );
  return isKnown ? meta : { ...meta, hash, parts, fingerprints, renamed };
}
