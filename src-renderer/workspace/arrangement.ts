// Where the panels are: the default, the user's own, and the commands that change it.

import type { DockviewApi, DockviewGroupPanel, SerializedDockview } from "dockview-react";
import { LayoutDashboard, Maximize2 } from "lucide-react";
import { attachDock, showPanel } from "../state/layout.ts";
import { preferenceSaver } from "../state/preferences.ts";
import { type Command, defineCommand } from "../ui/command.ts";
import { PANELS } from "./panels.ts";

const DIRECTIONS = { centre: "above", left: "left", right: "right", bottom: "below" } as const;

let current: { dock: DockviewApi; standard: SerializedDockview } | undefined;

function addPanel(dock: DockviewApi, id: string): void {
  const { title, place } = PANELS[id];
  const neighbour = dock.panels.find((panel) => PANELS[panel.id].place === place);
  dock.addPanel({
    id,
    title,
    component: "panel",
    // Otherwise hiding or moving a panel would reload the game's frame.
    renderer: "always",
    inactive: neighbour !== undefined,
    position: neighbour ? { referencePanel: neighbour } : { direction: DIRECTIONS[place] },
  });
}

function giveStandardSizes(dock: DockviewApi): void {
  const isWide = innerWidth >= 1600;
  dock.getPanel("inspector")?.group.api.setSize({ width: isWide ? 340 : 300 });
  dock.getPanel("hierarchy")?.group.api.setSize({ width: isWide ? 280 : 220 });
  dock.getPanel("assets")?.group.api.setSize({ height: isWide ? 250 : 200 });
}

/** The docking library shares a closed column's room out evenly, but it is the middle that wants it. */
function keepSideWidths(dock: DockviewApi): void {
  let before = new Map<DockviewGroupPanel, number>();
  dock.onWillMutateLayout(() => {
    before = new Map(dock.groups.map((group) => [group, group.width]));
  });
  dock.onDidMutateLayout(() => {
    if (dock.groups.length >= before.size) return;
    for (const group of dock.groups) {
      const isSide = group.panels.every(({ id }) => ["left", "right"].includes(PANELS[id].place));
      if (isSide && before.has(group)) group.api.setSize({ width: before.get(group) });
    }
  });
}

function reset(): void {
  current?.dock.fromJSON(current.standard, { reuseExistingPanels: true });
  if (current) giveStandardSizes(current.dock);
}

/** `saved` is passed over if it is damaged, or names a panel that does not exist. */
export function arrange(dock: DockviewApi, saved: unknown): void {
  for (const [id, { startsClosed }] of Object.entries(PANELS)) if (!startsClosed) addPanel(dock, id);
  giveStandardSizes(dock);
  current = { dock, standard: dock.toJSON() };
  const ids = Object.keys((saved as Partial<SerializedDockview> | undefined)?.panels ?? {});
  if (ids.length > 0 && ids.every((id) => id in PANELS)) {
    try {
      dock.fromJSON(saved as SerializedDockview, { reuseExistingPanels: true });
      dock.exitMaximizedGroup();
    } catch {
      reset();
    }
  }
  // The tabs beside it have nothing to show yet.
  dock.getPanel("scene")?.api.setActive();
  keepSideWidths(dock);
  dock.onDidLayoutChange(preferenceSaver("layout", () => dock.toJSON()));
  attachDock({ api: dock, add: (id) => addPanel(dock, id) });
}

/** Shows a panel and gives it the keyboard. */
function goTo(id: string): void {
  showPanel(id);
  requestAnimationFrame(() => {
    const panel = document.querySelector<HTMLElement>(`[data-panel="${id}"]`);
    const main = panel?.querySelector<HTMLElement>(
      '[role="tree"], [role="listbox"], [role="application"], :not([hidden]) > iframe',
    );
    (main ?? panel)?.focus();
  });
}

function steps(title: string, shortcut: string, step: number): Command {
  return defineCommand({
    title,
    shortcut,
    worksWhileTyping: true,
    run() {
      const shown = current?.dock.groups.flatMap(({ activePanel }) => activePanel ?? []) ?? [];
      const next = shown.at((shown.findIndex(({ api }) => api.isGroupActive) + step) % shown.length);
      if (next) goTo(next.id);
    },
  });
}

export const panelCommands = Object.entries(PANELS).map(([id, { title, icon }]) =>
  defineCommand({ title, icon, run: () => goTo(id) }),
);

export const layoutCommands = [
  steps("Next Panel", "F6", 1),
  steps("Previous Panel", "Shift+F6", -1),
  defineCommand({
    title: "Maximize Panel",
    icon: Maximize2,
    shortcut: "Shift+Space",
    checked: () => current?.dock.hasMaximizedGroup() ?? false,
    run: () =>
      current?.dock.hasMaximizedGroup() ? current.dock.exitMaximizedGroup() : current?.dock.activePanel?.api.maximize(),
  }),
  defineCommand({ title: "Reset Layout", icon: LayoutDashboard, run: reset }),
];
