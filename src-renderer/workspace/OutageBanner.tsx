import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { hasUnsavedWork, useDocuments } from "../state/documents.ts";
import { useOutage } from "../state/rescue.ts";
import { runCommand } from "../ui/command.ts";
import { downloadUnsavedCommand } from "./commands.tsx";

const BACKEND_LOST = [
  "Diorama has stopped, so nothing can be saved.",
  "Start it again to be offered your earlier edits. To keep later ones, download them and unzip over the project.",
];
const FOLDER_GONE = [
  "The project's folder has gone, so nothing can be saved.",
  "Put it back to carry on, or download your unsaved work.",
];

export function OutageBanner(): ReactNode {
  const { isBackendLost, isFolderGone } = useOutage();
  const isUnsaved = useDocuments(hasUnsavedWork);
  if (!isBackendLost && !isFolderGone) return null;
  const [cause, advice] = isBackendLost ? BACKEND_LOST : FOLDER_GONE;
  return (
    <div className="outage" role="alert">
      <TriangleAlert />
      <span className="spacer">
        <strong>{cause}</strong> {advice}
      </span>
      <button
        type="button"
        className="button primary"
        disabled={!isUnsaved}
        onClick={() => runCommand(downloadUnsavedCommand)}
      >
        {downloadUnsavedCommand.title}
      </button>
    </div>
  );
}
