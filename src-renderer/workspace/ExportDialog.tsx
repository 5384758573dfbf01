import { type ReactNode, useEffect, useState } from "react";
import { messageOf } from "../../engine/core/problem.ts";
import type { ExportProgress } from "../../src-main/build/export.ts";
import type { DesktopSystem, ExportTarget } from "../../src-main/build/targets.ts";
import type { Api } from "../../src-main/server/api.ts";
import { api, backendEvents } from "../state/api.ts";
import { hasUnsavedWork, saveAll, useDocuments } from "../state/documents.ts";
import { useSession } from "../state/session.ts";
import { checkAllPrograms } from "../state/shaders.ts";
import { Choices } from "../ui/Choices.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { chooseFolder } from "./choose-folder.tsx";
import { ExportReport } from "./ExportReport.tsx";
import { PlaceField } from "./PlaceField.tsx";
import "./export.css";

const TARGETS = [
  { name: "html", title: "One file", description: "A single page that also runs from disk." },
  { name: "web", title: "Web folder", description: "For a web server. It loads sooner." },
  { name: "zip", title: "Zip archive", description: "The web folder, ready for itch.io." },
  { name: "desktop", title: "Desktop app", description: "For Windows, macOS or Linux." },
] as const;

const SYSTEMS: Record<DesktopSystem, string> = { windows: "Windows", macos: "macOS", linux: "Linux" };

/** What the dialog remembers for a project. */
export interface ExportChoices {
  target: ExportTarget;
  system: DesktopSystem;
  /** The destinations that the user gave, by the ending of the usual one. */
  places: Record<string, string>;
}

const preferenceName = (): string => `export ${useSession.getState().project?.folder.slice(-60)}`;

export async function lastExportChoices(): Promise<ExportChoices> {
  const remembered = (await api.getPreference({ name: preferenceName() })) as Partial<ExportChoices> | undefined;
  return { target: "html", system: useSession.getState().system, places: {}, ...remembered };
}

type Outcome = { progress: ExportProgress } | { error: string } | { result: Awaited<ReturnType<Api["exportGame"]>> };

export function ExportDialog({ last, close }: { last: ExportChoices; close(): void }): ReactNode {
  const { project, separator } = useSession();
  const isUnsaved = useDocuments(hasUnsavedWork);
  const [choices, setChoices] = useState(last);
  const [outcome, setOutcome] = useState<Outcome>();
  const { target, system, places } = choices;
  const isBusy = outcome && "progress" in outcome;
  const choose = (changes: Partial<ExportChoices>): void => {
    setChoices({ ...choices, ...changes });
    if (!isBusy) setOutcome(undefined);
  };
  const ending = { html: ".html", web: "", zip: ".zip", desktop: `-${system}` }[target];
  const placeIn = (folder: string): string => `${folder}${separator}${project?.name}${ending}`;
  const usualFolder = `${project?.folder}${separator}builds`;
  const out = places[ending] ?? placeIn(usualFolder);
  const setOut = (place: string): void => choose({ places: { ...places, [ending]: place } });

  useEffect(
    () =>
      backendEvents.on((event) => {
        // Events and answers travel apart, so one may come after the export has ended.
        if (event.type === "export") setOutcome((now) => (now && "progress" in now ? event : now));
      }),
    [],
  );

  const run = async (): Promise<void> => {
    setOutcome({ progress: { done: 0, step: "Saving" } });
    try {
      await Promise.all([saveAll(), api.setPreference({ name: preferenceName(), value: choices })]);
      await checkAllPrograms();
      setOutcome({ result: await api.exportGame({ target, out, system }) });
    } catch (error) {
      setOutcome({ error: messageOf(error) });
    }
  };
  const browse = async (): Promise<void> => {
    const folder = await chooseFolder("Export To", usualFolder);
    if (folder) setOut(placeIn(folder));
  };
  const result = outcome && "result" in outcome ? outcome.result : undefined;

  return (
    <Dialog title="Export" onClose={close}>
      <Choices<ExportTarget>
        label="Kind of build"
        choices={TARGETS}
        value={target}
        onChange={(chosen) => choose({ target: chosen })}
      />
      {target === "desktop" && (
        <label className="form-field">
          <span>System</span>
          <select
            className="input"
            value={system}
            onChange={(event) => choose({ system: event.target.value as DesktopSystem })}
          >
            {Object.entries(SYSTEMS).map(([name, title]) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </label>
      )}
      {target === "desktop" && (
        <p className="muted">The first export for a system downloads Electron. The app is not signed.</p>
      )}
      <PlaceField label="Destination" value={out} onChange={setOut} onBrowse={browse} />
      {isBusy && (
        <div className="form-field" role="status">
          <span>{outcome.progress.step}…</span>
          <progress className="export-progress" value={outcome.progress.done} aria-label="Export" />
        </div>
      )}
      {outcome && "error" in outcome && (
        <p role="status" className="error export-error">
          {outcome.error}
        </p>
      )}
      {result && <ExportReport result={result} />}
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => close()}>
          Close
        </button>
        {result?.address && (
          <button type="button" className="button" onClick={() => window.open(result.address, "_blank", "noopener")}>
            Run
          </button>
        )}
        {result?.isLaunchable && (
          <button type="button" className="button" onClick={() => api.launchExport()}>
            Run
          </button>
        )}
        <button type="button" className="button primary" disabled={isBusy || !out.trim()} onClick={run}>
          {isUnsaved ? "Save and Export" : "Export"}
        </button>
      </div>
    </Dialog>
  );
}
