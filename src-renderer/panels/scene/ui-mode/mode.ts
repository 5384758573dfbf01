import { create } from "zustand";
import type { Stop } from "../../../../engine/core/signal.ts";
import type { Pair } from "../../../../engine/core/vector.ts";
import { designOf, screenFrame } from "../../../../engine/render/screen-frame.ts";
import type { Box } from "../../../../engine/ui/boxes.ts";
import { UiElement } from "../../../../engine/ui/components.ts";
import { projectSettings } from "../../../state/documents.ts";
import type { OpenScene } from "../../../state/scene.ts";
import { useSelection } from "../../../state/selection.ts";
import { defineCommand } from "../../../ui/command.ts";
import type { Rectangle } from "../marks.ts";

/** The game's screen as the Scene view last drew it. */
export interface ShownScreen {
  /** In the view's pixels. */
  frame: Rectangle;
  /** In the UI's pixels. */
  width: number;
  height: number;
  boxes: readonly Box[];
}

/** In UI mode, the Scene view shows the game's screen in a window of a chosen size, and edits its elements. */
export const useUiMode = create<{ isOn: boolean; window?: Pair }>(() => ({ isOn: false }));
export const useShownScreen = create<{ screen?: ShownScreen }>(() => ({}));

export const uiMode = defineCommand({
  title: "UI",
  shortcut: "U",
  checked: () => useUiMode.getState().isOn,
  run: () => useUiMode.setState(({ isOn }) => ({ isOn: !isOn })),
});

/** Selecting an element enters the mode, and selecting anything else leaves it. */
export function followSelection({ game }: OpenScene): Stop {
  return useSelection.subscribe(({ entities }) => {
    const selected = entities.length > 0 && game.world.byId(entities[0]);
    if (selected) useUiMode.setState({ isOn: selected.has(UiElement) });
  });
}

/** The size that UI is laid out at in the chosen window, after the project's scaling. */
export function screenSize(): { width: number; height: number } {
  const settings = projectSettings();
  const [clientWidth, clientHeight] = useUiMode.getState().window ?? designOf(settings).resolution;
  const { width, height, scale } = screenFrame(settings, { clientWidth, clientHeight }, 1);
  return { width: Math.round(width / scale), height: Math.round(height / scale) };
}
