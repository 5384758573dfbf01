import type { AssetKind, AssetRef } from "../../engine/core/assets.ts";
import { isError, type Problem, toProblem } from "../../engine/core/problem.ts";
import { checkValues } from "../../engine/document/check.ts";
import { hashOf } from "../project/files.ts";
import { ProjectGoneError } from "../project/project.ts";
import type { Cache, CacheRecord } from "./cache.ts";
import { isBinary, isOversize, refuseLfsPointer, refuseOversizeFile } from "./content.ts";
import type { FileIndex, Lookup } from "./file-index.ts";
import type { Meta } from "./identity/meta.ts";
import { memoryOf } from "./identity/part-keys.ts";
import type { ImportedAsset, ImportResult } from "./importer.ts";
import { importerFor } from "./importers/index.ts";
import { isMedia } from "./kinds.ts";
import { readStamp } from "./scan.ts";
import type { LibraryEntry } from "./types.ts";
import { referencesIn } from "./uses.ts";

/** What an import can see of the project. */
export interface Surroundings {
  cache: Cache;
  read(path: string): Promise<Uint8Array | undefined>;
  stampOf(path: string): string;
  index: FileIndex;
}

export function recipeOf({ id, path, settings, renamed }: Meta): string {
  return JSON.stringify([id, settings, importerFor(path).version, renamed]);
}

function settingsProblems({ path, settings }: Meta): Problem[] {
  const problems: Problem[] = [];
  checkValues(importerFor(path).settings ?? {}, settings, ["settings"], (severity, _at, message) =>
    problems.push({ severity, path: `${path}.meta`, message }),
  );
  return problems;
}

/** The record of a file whose import never came back. */
export function failedRecord(meta: Meta, stamp: string, message: string): CacheRecord {
  const { id, path } = meta;
  const { kind } = importerFor(path);
  const assets = [{ id, path, kind, uses: [] }];
  const problems = [{ severity: "error", path, message } as const];
  const file = {
    path,
    id,
    kind,
    status: "failed",
    hash: "",
    size: readStamp(stamp).size,
    settings: meta.settings,
    assets,
    problems,
  } as const;
  return { file, recipe: recipeOf(meta), inputs: { [path]: { stamp, hash: "" } }, lookups: [], payloads: {} };
}

/** Never throws: a file that cannot be imported fails alone. */
export async function importFile(meta: Meta, around: Surroundings): Promise<CacheRecord> {
  const { id, path, settings } = meta;
  const importer = importerFor(path);
  const record = failedRecord(meta, around.stampOf(path), "");
  const { inputs, lookups, payloads } = record;
  let source: Uint8Array | undefined;
  const readSide = async (side: string): Promise<Uint8Array | undefined> => {
    inputs[side] = { stamp: around.stampOf(side), hash: "" };
    refuseOversizeFile(side, readStamp(inputs[side].stamp).size);
    const bytes = await around.read(side);
    if (bytes) inputs[side].hash = hashOf(bytes);
    return bytes;
  };
  const ask = (lookup: Lookup): string | undefined => {
    const answer = around.index.answer(lookup);
    lookups.push([lookup, answer ?? null]);
    return answer;
  };
  const pathOf = (ref: AssetRef): string | undefined => ask({ ref });
  const findFile = (name: string, nearby?: "nearby"): string | undefined =>
    ask({ name, from: path, within: nearby ? path.replace(/[^/]*$/, "") : "" });
  const refToPart = (key: string, label = key): Required<AssetRef> => ({
    asset: `${id}#${key}`,
    path: `${path}#${label}`,
  });
  const store = (bytes: Uint8Array, extension: string): string => {
    const { name, stamp } = around.cache.writePayload(
      bytes,
      extension,
      bytes === source ? inputs[path].hash : undefined,
    );
    payloads[name] = stamp;
    return name;
  };
  const toEntry = (ref: Required<AssetRef>, kind: AssetKind, asset: ImportedAsset): LibraryEntry => ({
    id: ref.asset,
    path: ref.path,
    kind,
    data: asset.data,
    file: asset.payload && store(asset.payload.bytes, asset.payload.extension),
    thumbnail: asset.thumbnail && store(asset.thumbnail, "png"),
    uses: asset.uses ?? referencesIn(asset.data),
    components: asset.components,
  });

  let result: ImportResult = {};
  let { assets } = record.file;
  try {
    // A large file that Diorama has no use for, such as a video, may lie among the assets.
    if (importer.kind !== "other" || !isOversize(around.stampOf(path))) {
      source = await readSide(path);
      if (!source) throw new Error("The file has gone.");
      refuseLfsPointer(path, source);
      if (source.length === 0 && isMedia(path) && importer.kind !== "other") throw new Error("The file is empty.");
      result = await importer.run({
        path,
        bytes: source,
        settings,
        memory: meta,
        readSide,
        pathOf,
        findFile,
        refToPart,
      });
    }
    const parts = Object.entries(result.parts ?? {}).map(([key, part]) =>
      toEntry(refToPart(key, part.label), part.kind, part),
    );
    assets = [toEntry({ asset: id, path }, result.kind ?? importer.kind, result), ...parts];
  } catch (error) {
    result = { problems: [toProblem(error, path)] };
    // A full disk or a locked file says nothing about the next try.
    if ((error as NodeJS.ErrnoException)?.syscall || error instanceof ProjectGoneError) record.recipe = "";
  }
  const problems = [...settingsProblems(meta), ...(result.problems ?? [])];
  const status = problems.some(isError) ? "failed" : "imported";
  const file = { ...record.file, kind: assets[0].kind, hash: inputs[path].hash, info: result.info, assets, problems };
  const sideFiles = Object.keys(inputs).filter((side) => side !== path && inputs[side].hash);
  const memory = result.parts && memoryOf(result.parts);
  return { ...record, file: { ...file, status, sideFiles }, memory, isBinary: source && isBinary(source) };
}
