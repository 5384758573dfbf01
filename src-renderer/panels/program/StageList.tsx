import { ArrowUp, CircleCheck, CircleDashed, CircleX, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import { isError } from "../../../engine/core/problem.ts";
import { suitsStage } from "../../../engine/shader/objects.ts";
import type { StageName } from "../../../engine/shader/stage.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { catalog, fileName, refTo, useAssets } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";
import { notify } from "../../state/messages.ts";
import { sourcesOf } from "../../state/shader-sources.ts";
import type { ProgramState } from "../../state/shaders.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { inWords } from "../../ui/fields/words.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { Picker, type PickerItem } from "../../ui/Picker.tsx";

interface Props {
  stage: StageName;
  refs: readonly AssetRef[];
  state?: ProgramState;
  onChange(refs: readonly AssetRef[], label: string): void;
}

function Verdict({ path, state }: { path?: string; state?: ProgramState }): ReactNode {
  const own = path ? sourcesOf({ vertex: [], fragment: [path] }) : [];
  if (!path || state?.problems.some((problem) => isError(problem) && own.includes(problem.path))) {
    return <CircleX className="error" role="img" aria-label="Does not compile" />;
  }
  if (!state || state.status === "broken") return <CircleDashed className="muted" />;
  return <CircleCheck className="program-good" role="img" aria-label="Compiles" />;
}

/** The objects of one stage. It takes more from its picker, or dropped from the Assets panel. */
export function StageList({ stage, refs, state, onChange }: Props): ReactNode {
  useAssets(({ revision }) => revision);
  const paths = refs.map((ref) => catalog.find(ref)?.path);
  const add = (entry: LibraryEntry): void => {
    if (!suitsStage(entry.path, stage)) notify(`${fileName(entry.path)} is not a ${stage} object.`, "warning");
    else if (!paths.includes(entry.path)) onChange([...refs, refTo(entry)], `Add ${fileName(entry.path)}`);
  };
  const items = (): PickerItem[] =>
    catalog.entries
      .filter(({ kind, path }) => kind === "shader" && suitsStage(path, stage) && !paths.includes(path))
      .map((entry) => ({
        key: entry.id,
        label: fileName(entry.path),
        detail: entry.path,
        icon: ASSET_ICONS.shader,
        pick: () => add(entry),
      }));
  return (
    <section className="program-stage" aria-label={`${inWords(stage)} stage`} {...assetDropTarget(["shader"], add)}>
      <header>
        <h3>{inWords(stage)}</h3>
        <Picker items={items}>
          <IconButton icon={Plus} label={`Add a ${stage} object`} />
        </Picker>
      </header>
      {refs.map((ref, at) => {
        const path = paths[at];
        const name = fileName(path ?? ref.path ?? ref.asset);
        const raise = (): void => onChange(refs.with(at - 1, ref).with(at, refs[at - 1]), `Move ${name}`);
        return (
          <div key={ref.asset} className="program-object">
            <Verdict path={path} state={state} />
            <button type="button" className="ellipsis" title={path} onClick={() => path && openCode(path)}>
              {path ? name : `Missing: ${name}`}
            </button>
            {at > 0 && <IconButton icon={ArrowUp} label={`Move ${name} up`} onClick={raise} />}
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => onChange(refs.toSpliced(at, 1), `Remove ${name}`)}
            />
          </div>
        );
      })}
      {refs.length === 0 && (
        <p className="program-drop muted">
          {stage === "vertex" ? "The default one. Drop a .vert here to replace it." : "Drop a .frag here."}
        </p>
      )}
    </section>
  );
}
