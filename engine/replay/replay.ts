import type { AssetRef } from "../core/assets.ts";
import type { RecordedEvent } from "../core/outside.ts";
import { FileError } from "../core/problem.ts";
import { isAssetRef } from "../core/values.ts";
import { parseVersioned } from "../document/version.ts";

/** A `.replay` file: all that it takes to repeat a run. */
export interface Replay {
  /** The start scene, if missing. */
  scene?: AssetRef;
  seed: number;
  events: RecordedEvent[];
}

export function parseReplay(path: string, text: string): Replay {
  const { scene, seed = 1, events = [] } = parseVersioned(path, text);
  if (scene !== undefined && !isAssetRef(scene)) throw new FileError(path, '"scene" must be { "asset": … }.');
  if (typeof seed !== "number") throw new FileError(path, '"seed" must be a number.');
  if (!Array.isArray(events) || !events.every((item) => Number.isInteger(item?.tick) && Array.isArray(item.event))) {
    throw new FileError(path, '"events" must be a list such as [{ "tick": 1, "event": ["key", "Space", true] }].');
  }
  return { scene, seed, events };
}
