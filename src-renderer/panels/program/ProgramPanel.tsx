import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { assetName, fileName, useAsset } from "../../state/assets.ts";
import { openProgram, useProgramPanel } from "../../state/program-panel.ts";
import { projectPrograms } from "../../state/shader-sources.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { Empty } from "../../ui/Empty.tsx";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { Picker, type PickerItem } from "../../ui/Picker.tsx";
import { ProgramEditor } from "./ProgramEditor.tsx";

const Icon = ASSET_ICONS.program;

function programItems(): PickerItem[] {
  return projectPrograms().map(({ id, path }) => ({
    key: id,
    label: assetName(path),
    detail: path,
    icon: Icon,
    pick: () => openProgram(id),
  }));
}

export function ProgramPanel(): ReactNode {
  const program = useAsset(useProgramPanel().id);
  return (
    <>
      <div className="toolbar" {...assetDropTarget(["program"], ({ id }) => openProgram(id))}>
        <Picker items={programItems}>
          <button type="button" className="input reference" aria-label="Shown program">
            <Icon className="muted" />
            <span className="ellipsis spacer">{program ? fileName(program.path) : "Choose a program"}</span>
            <ChevronDown className="muted" />
          </button>
        </Picker>
      </div>
      <div className="scroll">
        {program ? (
          <ProgramEditor key={program.id} path={program.path} />
        ) : (
          <Empty icon={Icon} text="Double-click a program in Assets, or make one there with Create ▸ Shader." />
        )}
      </div>
    </>
  );
}
