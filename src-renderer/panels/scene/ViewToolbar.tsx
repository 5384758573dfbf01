import { ChevronDown, Layers2 } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { useScene } from "../../state/scene.ts";
import { useSceneMemory } from "../../state/scene-memory.ts";
import { runCommand } from "../../ui/command.ts";
import { NumberInput } from "../../ui/fields/NumberInput.tsx";
import { keepNewFocus } from "../../ui/focus.ts";
import { CommandButton, IconButton } from "../../ui/IconButton.tsx";
import { ToolbarMenu } from "../../ui/Menu.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import {
  frameSelection,
  localAxes,
  mode2d,
  overlayCommands,
  snapToGrid,
  snapToSurface,
  toolCommands,
} from "./commands.ts";
import { useTools, useViewOptions } from "./options.ts";
import { useViewportTool } from "./tool.ts";
import { UiModeButton } from "./ui-mode/UiToolbar.tsx";
import { currentPose } from "./view-pose.ts";

const STEPS = [
  { name: "moveStep", label: "Move step", unit: "m" },
  { name: "angleStep", label: "Angle step", unit: "°" },
  { name: "scaleStep", label: "Scale step", unit: "×" },
] as const;

function SnapSteps(): ReactNode {
  const options = useViewOptions();
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <IconButton icon={ChevronDown} label="Snap Steps" style={{ width: 14 }} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popup snap-steps" sideOffset={8} onCloseAutoFocus={keepNewFocus}>
          {STEPS.map(({ name, label, unit }) => (
            <div key={name}>
              <span className="muted">{label}</span>
              <NumberInput
                label={label}
                unit={unit}
                min={0.001}
                value={options[name]}
                onChange={(step) => useViewOptions.setState({ [name]: step })}
              />
            </div>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function ViewToolbar(): ReactNode {
  useTools();
  useViewOptions();
  useScene(({ scene }) => scene);
  const is2d = useSceneMemory(() => currentPose().is2d);
  const Options = useViewportTool(({ tool }) => tool)?.Options;
  return (
    <div className="viewport-toolbar" role="toolbar" aria-label="Tools">
      <div>
        {toolCommands.map((command) => (
          <CommandButton key={command.title} command={command} />
        ))}
      </div>
      <div>
        <CommandButton command={localAxes} />
        <CommandButton command={snapToSurface} />
        <CommandButton command={snapToGrid} />
        <SnapSteps />
      </div>
      <div>
        <Tooltip text="2D mode" shortcut={mode2d.shortcut}>
          <button type="button" className="icon-button" aria-pressed={is2d} onClick={() => runCommand(mode2d)}>
            <strong>2D</strong>
          </button>
        </Tooltip>
        <UiModeButton />
        <CommandButton command={frameSelection} />
        <ToolbarMenu items={() => [overlayCommands]}>
          <IconButton icon={Layers2} label="Overlays" />
        </ToolbarMenu>
      </div>
      {Options && (
        <div>
          <Options />
        </div>
      )}
    </div>
  );
}
