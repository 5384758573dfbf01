import { create } from "zustand";

/** The Inspector shows the assets if there are any, and otherwise the entities. */
export interface Selection {
  /** Ids in the open scene, including those inside prefab instances. */
  entities: readonly string[];
  /** Paths. */
  assets: readonly string[];
}

export const useSelection = create<Selection>(() => ({ entities: [], assets: [] }));

export function selectEntities(entities: readonly string[]): void {
  useSelection.setState(({ assets }) => ({ entities, assets: assets.length > 0 ? [] : assets }));
}

export function selectAssets(assets: readonly string[]): void {
  useSelection.setState({ assets });
}
