import type { DragEvent } from "react";
import type { AssetKind } from "../../engine/core/assets.ts";
import type { LibraryEntry } from "../../src-main/library/types.ts";
import { catalog } from "../state/assets.ts";

/** The kind is in the type, because a drop target may read only types until the drop. */
const typeOf = (kind: AssetKind): string => `application/x-diorama-${kind}`;

export function startAssetDrag(event: DragEvent, { id, kind }: Pick<LibraryEntry, "id" | "kind">): void {
  event.dataTransfer.setData(typeOf(kind), id);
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
    onDrop(event) {
      const entry = catalog.find(event.dataTransfer.getData(acceptedType(event) ?? ""));
      if (!entry) return;
      event.preventDefault();
      event.stopPropagation();
      onDrop(entry, event);
    },
  };
}
