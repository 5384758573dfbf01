import { CircleCheck, CircleX, LoaderCircle, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { isError } from "../../../engine/core/problem.ts";
import { assetName, catalog, fileName, useAssets } from "../../state/assets.ts";
import { openAsset } from "../../state/open-asset.ts";
import { openProgram } from "../../state/program-panel.ts";
import { checkProgram, type ProgramState, programsUsing, usePrograms } from "../../state/shaders.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { ShaderPreview } from "./preview/ShaderPreview.tsx";
import { useShaderPreview } from "./preview/state.ts";

/** The first thing wrong with the program, which leads to its line. */
function Verdict({ state }: { state?: ProgramState }): ReactNode {
  const problem = state?.problems.find(isError) ?? state?.problems[0];
  if (!problem) {
    const isLinked = state?.status === "linked";
    return (
      <span className="code-verdict muted" role="status">
        {isLinked ? <CircleCheck className="program-good" /> : <LoaderCircle />} {isLinked ? "Compiled" : "Compiling…"}
      </span>
    );
  }
  const { severity, path, line, message } = problem;
  return (
    <button type="button" className={`code-verdict ${severity}`} title={message} onClick={() => openAsset(path, line)}>
      {severity === "error" ? <CircleX /> : <TriangleAlert />}
      <span className="ellipsis" role="status">{`${fileName(path)}${line ? `:${line}` : ""} ${message}`}</span>
    </button>
  );
}

/** What stands beside a shader's code: whether its program compiles, its preview and its controls. */
export function ShaderWorkbench({ path }: { path: string }): ReactNode {
  const ids = useAssets(useShallow(() => programsUsing(path).map(({ id }) => id)));
  const [chosen, choose] = useState("");
  const id = ids.includes(chosen) ? chosen : ids[0];
  const state = usePrograms((programs) => programs[id]);
  const isOpen = useShaderPreview((preview) => preview.isOpen);
  const entry = catalog.find(id);
  useEffect(() => {
    if (entry && !state) checkProgram(entry);
  }, [entry, state]);
  return (
    <aside className="workbench" aria-label="Shader workbench" data-open={isOpen || undefined}>
      <div className="toolbar">
        <Verdict state={state} />
        {ids.length > 1 && (
          <select
            className="input"
            aria-label="Previewed program"
            value={id}
            onChange={(event) => choose(event.target.value)}
          >
            {ids.map((other) => (
              <option key={other} value={other}>
                {assetName(catalog.find(other)?.path ?? "")}
              </option>
            ))}
          </select>
        )}
        {entry?.kind === "program" && (
          <IconButton
            icon={ASSET_ICONS.program}
            label={`Open ${fileName(entry.path)}`}
            onClick={() => openProgram(id)}
          />
        )}
      </div>
      {isOpen && id && <ShaderPreview id={id} />}
    </aside>
  );
}
