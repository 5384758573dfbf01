import type { DragEvent } from "react";
import type { AssetKind } from "../../engine/core/assets.ts";
import type { LibraryEntry } from "../../src-main/library/types.ts";
import { catalog, refreshAssets } from "../state/assets.ts";
import { notify } from "../state/messages.ts";

/** The kind is in the type, because a drop target may read only types until the drop. */
const typeOf = (kind: AssetKind): string => `application/x-diorama-${kind}`;

export function startAssetDrag(event: DragEvent, { id, path, kind }: Pick<LibraryEntry, "id" | "path" | "kind">): void {
  event.dataTransfer.setData(typeOf(kind), catalog.find(id) ? id : path);
}

/** Props that make an element take dragged assets of these kinds. */
export function assetDropTarget(
  kinds: readonly AssetKind[],
  onDrop: (entry: LibraryEntry, event: DragEvent) => void,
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
      // It may still be waiting for its turn to be imported.
      if (catalog.find(asset)?.data === undefined) await refreshAssets([catalog.find(asset)?.path ?? asset]);
      const entry = catalog.find(asset);
      if (entry) onDrop(entry, event);
      else notify(`${asset} could not be imported. The Console has the cause.`, "warning");
    },
  };
}
