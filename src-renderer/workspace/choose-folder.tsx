import { CornerLeftUp, Folder, Package } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Api } from "../../src-main/server/api.ts";
import { api } from "../state/api.ts";
import { useSession } from "../state/session.ts";
import { Dialog, showDialog } from "../ui/Dialog.tsx";
import { IconButton } from "../ui/IconButton.tsx";

function FolderDialog({
  title,
  start,
  close,
}: {
  title: string;
  start: string;
  close(folder?: string): void;
}): ReactNode {
  const [folder, setFolder] = useState(start);
  const [listing, setListing] = useState<Awaited<ReturnType<Api["listFolders"]>>>();
  useEffect(() => {
    let isCurrent = true;
    api.listFolders({ folder }).then((found) => isCurrent && setListing(found));
    return () => {
      isCurrent = false;
    };
  }, [folder]);
  return (
    <Dialog title={title} onClose={close}>
      <form action={() => close(folder)}>
        <div className="inline">
          <input
            className="input"
            aria-label="Folder"
            spellCheck={false}
            value={folder}
            onChange={({ target }) => setFolder(target.value)}
          />
          <IconButton icon={CornerLeftUp} label="Parent Folder" onClick={() => setFolder(listing?.parent ?? folder)} />
        </div>
        <div className="folder-list">
          {listing && (
            <p className="muted">
              {listing.folders.length > 0 ? "Folders in" : "No folders in"} {listing.folder}
            </p>
          )}
          {listing?.folders.map(({ name, folder: inner, isProject }) => (
            <button key={name} type="button" className="list-row" onClick={() => setFolder(inner)}>
              {isProject ? <Package color="var(--accent)" /> : <Folder className="muted" />}
              {name}
            </button>
          ))}
        </div>
        <div className="dialog-actions">
          <button type="button" className="button" onClick={() => close()}>
            Cancel
          </button>
          <button type="submit" className="button primary">
            Choose
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** The system's dialog in the desktop app, and ours in a browser. Undefined if cancelled. */
export function chooseFolder(title: string, start: string): Promise<string | undefined> {
  if (useSession.getState().isDesktop) return api.chooseFolder({ title, start });
  return showDialog<string>((close) => <FolderDialog title={title} start={start} close={close} />);
}
