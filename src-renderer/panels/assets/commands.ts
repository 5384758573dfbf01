import { FileUp, FolderUp } from "lucide-react";
import { create } from "zustand";
import { defineCommand } from "../../ui/command.ts";
import { pickFiles } from "./import-files.ts";

/** The folder that the Assets panel shows: empty, or ending in a slash. */
export const useFolder = create<{ prefix: string }>(() => ({ prefix: "" }));

export const importFilesCommand = defineCommand({
  title: "Import Files…",
  icon: FileUp,
  run: () => pickFiles(useFolder.getState().prefix, { wholeFolder: false }),
});

export const importFolderCommand = defineCommand({
  title: "Import Folder…",
  icon: FolderUp,
  run: () => pickFiles(useFolder.getState().prefix, { wholeFolder: true }),
});
