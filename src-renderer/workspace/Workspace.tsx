import { type ReactNode, useEffect } from "react";
import { hasUnsavedWork } from "../state/documents.ts";
import { reportFailure } from "../state/messages.ts";
import { loadProject } from "../state/project.ts";
import { Dock } from "./Dock.tsx";
import { listenForShortcuts } from "./shortcuts.ts";
import { TopBar } from "./TopBar.tsx";

// Once per page: this module loads when a project opens, and closing the project loads the page again.
loadProject().catch(reportFailure);
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});

export default function Workspace(): ReactNode {
  useEffect(listenForShortcuts, []);
  return (
    <div className="workspace">
      <TopBar />
      <Dock />
    </div>
  );
}
