import { type ReactNode, useEffect } from "react";
import { useViewOptions } from "../panels/scene/options.ts";
import { hasUnsavedWork } from "../state/documents.ts";
import { reportFailure } from "../state/messages.ts";
import { keepInPreferences } from "../state/preferences.ts";
import { loadProject } from "../state/project.ts";
import { recallScenes } from "../state/scene-memory.ts";
import { useSession } from "../state/session.ts";
import { Dock } from "./Dock.tsx";
import { MENUS } from "./menus.ts";
import { feedNativeMenus } from "./native-menus.ts";
import { OutageBanner } from "./OutageBanner.tsx";
import { Palette } from "./Palette.tsx";
import { listenForShortcuts } from "./shortcuts.ts";
import { TopBar } from "./TopBar.tsx";

// Once per page: this module loads when a project opens, and closing the project loads the page again.
keepInPreferences("view", useViewOptions);
recallScenes(useSession.getState().project?.folder ?? "");
loadProject().catch(reportFailure);
document.title = `${useSession.getState().project?.name} – Diorama`;
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});

export default function Workspace(): ReactNode {
  const isDesktop = useSession((session) => session.isDesktop);
  useEffect(listenForShortcuts, []);
  useEffect(() => (isDesktop ? feedNativeMenus() : undefined), [isDesktop]);
  return (
    <div className="workspace">
      <TopBar />
      <OutageBanner />
      <Dock />
      <Palette menus={MENUS} />
    </div>
  );
}
