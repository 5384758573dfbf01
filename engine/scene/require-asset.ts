import type { AssetEntry, AssetKind, AssetRef } from "../core/assets.ts";
import type { Game } from "../core/game.ts";

/** An asset as scripts name it: a field's value, which may be empty, or a path under `assets/`. */
export type AssetName = AssetRef | string | null;

/** Throws an error that says why, if the build has no such asset. With no `kinds`, any will do. */
export function requireAsset(game: Game, asset: AssetName, ...kinds: AssetKind[]): AssetEntry {
  if (!asset) throw new Error(`No ${kinds[0] ?? "asset"} is chosen. Set the field in the Inspector.`);
  const entry = game.resources.catalog.find(asset);
  if (!entry) {
    const name = typeof asset === "string" ? asset : (asset.path ?? asset.asset);
    throw new Error(`This build has no ${name}. Check the path, or list it under "include" in the project settings.`);
  }
  if (kinds.length > 0 && !kinds.includes(entry.kind)) throw new Error(`${entry.path} is not a ${kinds[0]}.`);
  return entry;
}
