import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Pair } from "../../../../engine/core/vector.ts";
import { type Command, defineCommand, runCommand } from "../../../ui/command.ts";
import { ToolbarMenu } from "../../../ui/Menu.tsx";
import { Tooltip } from "../../../ui/Tooltip.tsx";
import { uiMode, useShownScreen, useUiMode } from "./mode.ts";

function previews(name: string, window?: Pair): Command {
  return defineCommand({
    title: window ? `${name}, ${window.join(" × ")}` : name,
    checked: () => useUiMode.getState().window === window,
    run: () => useUiMode.setState({ window }),
  });
}

const WINDOWS = [
  [previews("Design Resolution")],
  [previews("Small Window", [800, 600]), previews("Full HD", [1920, 1080]), previews("Ultrawide", [2560, 1080])],
  [previews("Tablet", [1024, 768]), previews("Phone", [390, 844]), previews("Phone on Its Side", [844, 390])],
];

export function UiModeButton(): ReactNode {
  const isOn = useUiMode((state) => state.isOn);
  return (
    <Tooltip text="UI mode" shortcut={uiMode.shortcut}>
      <button type="button" className="icon-button" aria-pressed={isOn} onClick={() => runCommand(uiMode)}>
        <strong>UI</strong>
      </button>
    </Tooltip>
  );
}

export function UiToolbar(): ReactNode {
  const size = useShownScreen(({ screen }) => screen && `${screen.width} × ${screen.height}`);
  return (
    <div className="viewport-toolbar" role="toolbar" aria-label="Tools">
      <div>
        <UiModeButton />
        <ToolbarMenu items={() => WINDOWS}>
          <button type="button" className="ui-window" aria-label="Window size">
            {size}
            <ChevronDown />
          </button>
        </ToolbarMenu>
      </div>
    </div>
  );
}
