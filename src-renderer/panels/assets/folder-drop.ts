import type { DragEvent } from "react";
import { makePrefabs } from "../../state/prefab-actions.ts";
import { useSelection } from "../../state/selection.ts";
import { startAssetDrag } from "../../ui/asset-drag.ts";
import { entityDropTarget } from "../../ui/entity-drag.ts";
import { moveInto } from "./file-actions.ts";
import { importDropped } from "./import-files.ts";
import type { Item } from "./items.ts";

const PATHS = "application/x-diorama-paths";

/** Dragging does not select, so that the field to drop on stays in the Inspector. */
export function startItemDrag(event: DragEvent, { path, file, part }: Pick<Item, "path" | "file" | "part">): void {
  const { assets } = useSelection.getState();
  if (file) startAssetDrag(event, part ?? file);
  if (!part) event.dataTransfer.setData(PATHS, JSON.stringify(assets.includes(path) ? assets : [path]));
}

type Handler = (event: DragEvent<HTMLElement>) => void;

/** Props that make an element stand for a folder. It takes files from outside, assets, and entities as prefabs. */
export function folderDropTarget(prefix: string): Record<"onDragOver" | "onDragLeave" | "onDrop", Handler> {
  const entities = entityDropTarget((ids) => makePrefabs(ids, prefix));
  const takes = (event: DragEvent): boolean => {
    if (event.dataTransfer.types.some((type) => type === "Files" || type === PATHS)) event.preventDefault();
    else entities.onDragOver(event);
    event.stopPropagation();
    return event.isDefaultPrevented();
  };
  return {
    onDragOver: (event) => event.currentTarget.toggleAttribute("data-dropping", takes(event)),
    onDragLeave: (event) => event.currentTarget.removeAttribute("data-dropping"),
    onDrop(event) {
      event.currentTarget.removeAttribute("data-dropping");
      if (!takes(event)) return;
      const paths = event.dataTransfer.getData(PATHS);
      if (paths) moveInto(prefix, JSON.parse(paths));
      else if (event.dataTransfer.types.includes("Files")) importDropped(event.dataTransfer, prefix);
      else entities.onDrop(event);
    },
  };
}
