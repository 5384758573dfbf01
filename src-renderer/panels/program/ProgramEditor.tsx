import "./program.css";
import { Link, Palette } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import { formatProblem } from "../../../engine/core/problem.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { WHOLE } from "../../../engine/document/formats.ts";
import { printJson } from "../../../engine/document/json.ts";
import { programFields } from "../../../engine/render/material-file.ts";
import { STAGES } from "../../../engine/shader/stage.ts";
import { createAsset, refTo, unusedBase, useAsset } from "../../state/assets.ts";
import { documentAt, useDocuments, useObjectDocument } from "../../state/documents.ts";
import { openAsset } from "../../state/open-asset.ts";
import { checkProgram, usePrograms, useUniforms } from "../../state/shaders.ts";
import { linkAndSave } from "./link-and-save.ts";
import { StageList } from "./StageList.tsx";

/** Builds a program from objects, and shows whether it links. */
export function ProgramEditor({ path }: { path: string }): ReactNode {
  const entry = useAsset(path);
  const file = useObjectDocument(path);
  const state = usePrograms((programs) => programs[entry?.id ?? ""]);
  const uniforms = useUniforms(path);
  const isUnsaved = useDocuments(() => [path, ...(state?.sources ?? [])].some((source) => documentAt(source)?.isDirty));
  useEffect(() => {
    if (entry) checkProgram(entry);
  }, [entry]);
  if (!entry || !file) return null;

  const refs = runningValues(programFields, file.values);
  const isBroken = state?.status === "broken";
  const summary = { compiling: "Compiling…", broken: "Does not link", linked: isUnsaved ? "Links, unsaved" : "Linked" };
  const createMaterial = async (): Promise<void> => {
    const material = `${unusedBase(path.replace(/\.\w+$/, ""), ["material"])}.material`;
    await createAsset(material, printJson({ version: 1, program: refTo(entry) }));
    await openAsset(material);
  };
  return (
    <div className="program">
      {STAGES.map((stage) => (
        <StageList
          key={stage}
          stage={stage}
          refs={refs[stage].filter((ref): ref is AssetRef => ref !== null)}
          state={state}
          onChange={(list, label) =>
            file.document.edit(label, (draft) => draft.set(WHOLE, { ...draft.get(WHOLE), [stage]: list }))
          }
        />
      ))}
      <div className="program-actions">
        <button type="button" className="button primary" disabled={isBroken} onClick={() => linkAndSave(entry)}>
          <Link /> Link and Save
        </button>
        <button type="button" className="button" disabled={state?.status !== "linked"} onClick={createMaterial}>
          <Palette /> New Material
        </button>
      </div>
      <p role="status" className={isBroken ? "error" : "muted"}>
        {summary[state?.status ?? "compiling"]}
        {isBroken && state.good && ". The last good version is still drawn."}
      </p>
      {state?.problems.map((problem) => (
        <button
          key={formatProblem(problem)}
          type="button"
          className={`program-problem ${problem.severity}`}
          onClick={() => openAsset(problem.path, problem.line)}
        >
          {formatProblem(problem)}
        </button>
      ))}
      {uniforms.length > 0 && (
        <table className="program-uniforms" aria-label="Uniforms">
          <tbody>
            {uniforms.map(({ name, type, length, help }) => (
              <tr key={name} title={help}>
                <td className="muted">{length ? `${type}[${length}]` : type}</td>
                <td>{name}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
