import type { DragEvent } from "react";
import { useSelection } from "../../state/selection.ts";
import { startAssetDrag } from "../../ui/asset-drag.ts";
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

/** Props that make an element stand for a folder: it takes files from outside, and assets from other folders. */
export function folderDropTarget(prefix: string): Record<"onDragOver" | "onDragLeave" | "onDrop", Handler> {
  const takes = (event: DragEvent): boolean => {
    if (!event.dataTransfer.types.some((type) => type === "Files" || type === PATHS)) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  return {
    onDragOver: (event) => event.currentTarget.toggleAttribute("data-dropping", takes(event)),
    onDragLeave: (event) => event.currentTarget.removeAttribute("data-dropping"),
    onDrop(event) {
      event.currentTarget.removeAttribute("data-dropping");
      if (!takes(event)) return;
      const paths = event.dataTransfer.getData(PATHS);
      if (paths) moveInto(prefix, JSON.parse(paths));
      else importDropped(event.dataTransfer, prefix);
    },
  };
}
