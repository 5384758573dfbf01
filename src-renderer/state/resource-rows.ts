import { create } from "zustand";
import { isEqual } from "../../engine/core/equal.ts";
import { Signal } from "../../engine/core/signal.ts";
import type { ResourceRow } from "../../engine/player/resource-rows.ts";

type Source = "scene" | "game";

/** `game` is there only while one plays. */
export const useResourceRows = create<Partial<Record<Source, readonly ResourceRow[]>>>(() => ({}));
/** The playing game should say what it has loaded. */
export const resourcesWanted = new Signal();

export function showResources(source: Source, rows: readonly ResourceRow[] | undefined): void {
  if (!isEqual(useResourceRows.getState()[source], rows)) useResourceRows.setState({ [source]: rows });
}
