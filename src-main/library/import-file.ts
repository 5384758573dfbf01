import type { AssetKind, AssetRef } from "../../engine/core/assets.ts";
import { isError, toProblem } from "../../engine/core/problem.ts";
import { hashOf } from "../project/files.ts";
import type { Cache, CacheRecord } from "./cache.ts";
import type { FileIndex, Lookup } from "./file-index.ts";
import type { ImportedAsset, ImportResult } from "./importer.ts";
import { importerFor } from "./importers/index.ts";
import type { Meta } from "./meta.ts";
import type { LibraryEntry } from "./types.ts";
import { referencesIn } from "./uses.ts";

/** What an import can see of the project. */
export interface Surroundings {
  cache: Cache;
  read(path: string): Promise<Uint8Array | undefined>;
  stampOf(path: string): string;
  index: FileIndex;
}

export function recipeOf({ id, path, settings }: Meta): string {
  return JSON.stringify([id, settings, importerFor(path).version]);
}

/** Never throws: a file that cannot be imported fails alone. */
export async function importFile(meta: Meta, around: Surroundings): Promise<CacheRecord> {
  const { id, path, settings } = meta;
  const importer = importerFor(path);
  const inputs: CacheRecord["inputs"] = {};
  const lookups: CacheRecord["lookups"] = [];
  const readSide = async (side: string): Promise<Uint8Array | undefined> => {
    inputs[side] = { stamp: around.stampOf(side), hash: "" };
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
  const refToPart = (name: string): Required<AssetRef> => ({ asset: `${id}#${name}`, path: `${path}#${name}` });
  const toEntry = async (ref: Required<AssetRef>, kind: AssetKind, asset: ImportedAsset): Promise<LibraryEntry> => ({
    id: ref.asset,
    path: ref.path,
    kind,
    data: asset.data,
    file: asset.payload && (await around.cache.writePayload(asset.payload.bytes, asset.payload.extension)),
    uses: asset.uses ?? referencesIn(asset.data),
    components: asset.components,
  });

  let result: ImportResult;
  let assets: LibraryEntry[] = [{ id, path, kind: importer.kind, uses: [] }];
  try {
    const bytes = await readSide(path);
    if (!bytes) throw new Error("The file has gone.");
    result = await importer.run({ path, bytes, settings, readSide, pathOf, findFile, refToPart });
    const parts = Object.entries(result.parts ?? {}).map(([name, part]) => toEntry(refToPart(name), part.kind, part));
    assets = await Promise.all([toEntry({ asset: id, path }, result.kind ?? importer.kind, result), ...parts]);
  } catch (error) {
    result = { problems: [toProblem(error, path)] };
  }
  const { info, problems = [] } = result;
  const status = problems.some(isError) ? "failed" : "imported";
  const file = { path, id, kind: assets[0].kind, status, hash: inputs[path].hash, info, assets, problems } as const;
  return { file, recipe: recipeOf(meta), inputs, lookups };
}
