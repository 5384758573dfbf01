import "dockview-react/dist/styles/dockview.css";
import {
  type DockviewApi,
  DockviewReact,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
} from "dockview-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { attachDock } from "../state/layout.ts";
import { PanelVisible } from "../ui/panel-visibility.ts";
import { PANELS } from "./panels.ts";

const THEME = { name: "diorama", className: "dock-theme", gap: 4 };
const DIRECTIONS = { centre: "above", left: "left", right: "right", bottom: "below" } as const;

function Content({ api }: IDockviewPanelProps): ReactNode {
  const { id } = api;
  const isVisible = useSyncExternalStore(
    (onChange) => {
      const listener = api.onDidVisibilityChange(onChange);
      return () => listener.dispose();
    },
    () => api.isVisible,
  );
  const { title, component: Component } = PANELS[id];
  return (
    <section className="panel" aria-label={title} data-panel={id}>
      <PanelVisible value={isVisible}>
        <Component />
      </PanelVisible>
    </section>
  );
}

function Tab({ api: { id } }: IDockviewPanelHeaderProps): ReactNode {
  const { title, icon: Icon } = PANELS[id];
  return (
    <div className="dock-tab">
      <Icon /> {title}
    </div>
  );
}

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

function layOut(dock: DockviewApi): void {
  for (const [id, { startsClosed }] of Object.entries(PANELS)) if (!startsClosed) addPanel(dock, id);
  dock.getPanel("inspector")?.group.api.setSize({ width: 300 });
  dock.getPanel("hierarchy")?.group.api.setSize({ width: 220 });
  dock.getPanel("assets")?.group.api.setSize({ height: 200 });
  attachDock({ api: dock, add: (id) => addPanel(dock, id) });
}

export function Dock(): ReactNode {
  return (
    <main className="dock">
      <DockviewReact
        theme={THEME}
        components={{ panel: Content }}
        defaultTabComponent={Tab}
        onReady={({ api }) => layOut(api)}
      />
    </main>
  );
}
