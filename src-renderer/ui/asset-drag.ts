import type { DragEvent } from "react";
import type { AssetKind } from "../../engine/core/assets.ts";
import type { LibraryEntry } from "../../src-main/library/types.ts";
import { catalog, refreshAssets } from "../state/assets.ts";
import { notify } from "../state/messages.ts";
import { useScene } from "../state/scene.ts";
import { type Selection, useSelection } from "../state/selection.ts";

/** The kind is in the type, because a drop target may read only types until the drop. */
const typeOf = (kind: AssetKind): string => `application/x-diorama-${kind}`;

export function startAssetDrag(event: DragEvent, { id, path, kind }: Pick<LibraryEntry, "id" | "path" | "kind">): void {
  event.dataTransfer.setData(typeOf(kind), catalog.find(id) ? id : path);
}

/** Props that make an element take dragged assets of these kinds. */
export function assetDropTarget(
  kinds: readonly AssetKind[],
  /** It may be called long after the drop, so it is told what was selected then. */
  onDrop: (entry: LibraryEntry, event: DragEvent, selection: Selection) => void,
): { onDragOver(event: DragEvent): void; onDrop(event: DragEvent): void } {
  const acceptedType = (event: DragEvent): string | undefined =>
    kinds.map(typeOf).find((type) => event.dataTransfer.types.includes(type));
  return {
    onDragOver(event) {
      if (acceptedType(event)) event.preventDefault();
    },
    async onDrop(event) {
      const asset = event.dataTransfer.getData(acceptedType(event) ?? "");
      if (!asset) return;
      event.preventDefault();
      event.stopPropagation();
      const [selection, { scene }] = [useSelection.getState(), useScene.getState()];
      // It may still be waiting for its turn to be imported.
      if (catalog.find(asset)?.data === undefined) await refreshAssets([catalog.find(asset)?.path ?? asset]);
      const entry = catalog.find(asset);
      if (!entry) notify(`${asset} could not be imported. The Console has the cause.`, "warning");
      else if (scene === useScene.getState().scene) onDrop(entry, event, selection);
      else notify(`Another scene was opened before ${entry.path} was ready. Drop it again.`, "warning");
    },
  };
}
