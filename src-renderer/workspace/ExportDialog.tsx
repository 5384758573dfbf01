import { type ReactNode, useState } from "react";
import { messageOf } from "../../engine/core/problem.ts";
import type { ExportTarget } from "../../src-main/build/targets.ts";
import { api } from "../state/api.ts";
import { hasUnsavedWork, saveAll, useDocuments } from "../state/documents.ts";
import { useSession } from "../state/session.ts";
import { checkAllPrograms } from "../state/shaders.ts";
import { Choices } from "../ui/Choices.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { chooseFolder } from "./choose-folder.tsx";

const TARGETS = [
  { name: "html", title: "One file", description: "A single page that also runs from disk." },
  { name: "web", title: "Web folder", description: "For a web server. It loads sooner." },
] as const;

export function ExportDialog({ close }: { close(): void }): ReactNode {
  const { project, separator } = useSession();
  const isUnsaved = useDocuments(hasUnsavedWork);
  const placeIn = (folder: string, kind: ExportTarget): string =>
    `${folder}${separator}${project?.name}${kind === "html" ? ".html" : ""}`;
  const usualFolder = `${project?.folder}${separator}builds`;
  const [target, setTarget] = useState<ExportTarget>("html");
  const [typed, setTyped] = useState<Partial<Record<ExportTarget, string>>>({});
  const [outcome, setOutcome] = useState<{ text: string; state: "busy" | "done" | "failed" }>();
  const out = typed[target] ?? placeIn(usualFolder, target);

  const run = async (): Promise<void> => {
    setOutcome({ state: "busy", text: "Exporting…" });
    try {
      await saveAll();
      await checkAllPrograms();
      const { page, bytes } = await api.exportGame({ target, out });
      setOutcome({ state: "done", text: `Exported ${Math.ceil(bytes / 1024).toLocaleString()} KB to ${page}` });
    } catch (error) {
      setOutcome({ state: "failed", text: messageOf(error) });
    }
  };
  const browse = async (): Promise<void> => {
    const folder = await chooseFolder("Export To", usualFolder);
    if (folder) setTyped({ ...typed, [target]: placeIn(folder, target) });
  };

  return (
    <Dialog title="Export" onClose={close}>
      <Choices<ExportTarget> label="Kind of build" choices={TARGETS} value={target} onChange={setTarget} />
      <div className="form-field">
        <span>Destination</span>
        <div className="inline">
          <input
            className="input"
            aria-label="Destination"
            spellCheck={false}
            value={out}
            onChange={(event) => setTyped({ ...typed, [target]: event.target.value })}
          />
          <button type="button" className="button" onClick={browse}>
            Browse…
          </button>
        </div>
      </div>
      {outcome && (
        <p role="status" className={outcome.state === "failed" ? "error" : "muted"}>
          {outcome.text}
        </p>
      )}
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => close()}>
          Close
        </button>
        <button type="button" className="button primary" disabled={outcome?.state === "busy"} onClick={run}>
          {isUnsaved ? "Save and Export" : "Export"}
        </button>
      </div>
    </Dialog>
  );
}
