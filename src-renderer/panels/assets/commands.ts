import { FileUp, FolderUp } from "lucide-react";
import { defineCommand } from "../../ui/command.ts";
import { useFolder } from "./folder.ts";
import { pickFiles } from "./import-files.ts";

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
