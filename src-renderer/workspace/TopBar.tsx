import { CircleX, Search } from "lucide-react";
import { Menubar } from "radix-ui";
import type { ReactNode } from "react";
import logo from "../../assets/icons/icon.svg";
import { isError } from "../../engine/core/problem.ts";
import { pauseCommand, playCommand, stopCommand } from "../panels/game/commands.ts";
import { hasUnsavedWork, useDocuments } from "../state/documents.ts";
import { showPanel } from "../state/layout.ts";
import { allProblems, useProblems } from "../state/messages.ts";
import { usePlay } from "../state/play.ts";
import { useSession } from "../state/session.ts";
import { formatShortcut, runCommand } from "../ui/command.ts";
import { CommandButton } from "../ui/IconButton.tsx";
import { MenuItems } from "../ui/Menu.tsx";
import { MENUS } from "./menus.ts";
import { paletteCommand } from "./Palette.tsx";

/** For a browser tab. The desktop app has the system's own. */
function MenuBar(): ReactNode {
  return (
    <Menubar.Root className="menu-bar">
      {Object.entries(MENUS).map(([title, groups]) => (
        <Menubar.Menu key={title}>
          <Menubar.Trigger>{title}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content className="popup" sideOffset={4} onCloseAutoFocus={(event) => event.preventDefault()}>
              <MenuItems kit={Menubar} items={() => groups} />
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}

export function TopBar(): ReactNode {
  const isDesktop = useSession((session) => session.isDesktop);
  const name = useSession(({ project }) => project?.name);
  const isUnsaved = useDocuments(hasUnsavedWork);
  const isPlaying = usePlay().run !== undefined;
  const errors = useProblems((problems) => allProblems(problems).filter(isError).length);
  return (
    <header className="top-bar">
      <title>{`${isUnsaved ? "• " : ""}${name} – Diorama`}</title>
      <div className="inline">
        <img src={logo} alt="" />
        {!isDesktop && <MenuBar />}
      </div>
      <div className="play-controls" role="toolbar" aria-label="Play controls">
        <CommandButton command={playCommand} pressed={isPlaying} />
        <CommandButton command={pauseCommand} />
        <CommandButton command={stopCommand} />
      </div>
      <div className="inline">
        {errors > 0 && (
          <button type="button" className="button error" onClick={() => showPanel("console")}>
            <CircleX /> {errors} {errors === 1 ? "error" : "errors"}
          </button>
        )}
        {isUnsaved && <span className="unsaved" role="img" aria-label="Unsaved changes" />}
        <span className="muted ellipsis">{name}</span>
        <button
          type="button"
          className="palette-button"
          aria-label="Search Everything"
          onClick={() => runCommand(paletteCommand)}
        >
          <Search /> Search <kbd>{formatShortcut(paletteCommand.shortcut ?? "")}</kbd>
        </button>
      </div>
    </header>
  );
}
