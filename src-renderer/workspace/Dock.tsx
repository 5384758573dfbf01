import "dockview-react/dist/styles/dockview.css";
import { DockviewReact, type IDockviewPanelHeaderProps, type IDockviewPanelProps } from "dockview-react";
import { LayoutDashboard, X } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from "react";
import { api as backend } from "../state/api.ts";
import { Empty } from "../ui/Empty.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { PanelVisible } from "../ui/panel-visibility.ts";
import { arrange } from "./arrangement.ts";
import { PanelBoundary } from "./PanelBoundary.tsx";
import { PANELS } from "./panels.ts";

const THEME = { name: "diorama", className: "dock-theme", gap: 4 };

const savedLayout = backend.getPreference({ name: "layout" }).catch(() => undefined);

function Content({ api }: IDockviewPanelProps): ReactNode {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const listener = api.onDidVisibilityChange(onChange);
      return () => listener.dispose();
    },
    [api],
  );
  const isVisible = useSyncExternalStore(subscribe, () => api.isVisible);
  const { title, component: Component } = PANELS[api.id];
  return (
    <section className="panel" aria-label={title} data-panel={api.id} tabIndex={-1}>
      <PanelVisible value={isVisible}>
        <PanelBoundary title={title}>
          <Component />
        </PanelBoundary>
      </PanelVisible>
    </section>
  );
}

function Tab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const { title, icon: Icon } = PANELS[api.id];
  return (
    <div className="dock-tab">
      <Icon /> {title}
      <IconButton
        icon={X}
        label="Close Panel"
        tabIndex={-1}
        onPointerDown={(event) => event.preventDefault()}
        onClick={() => api.close()}
      />
    </div>
  );
}

const NoPanels = (): ReactNode => <Empty icon={LayoutDashboard} text="Open a panel from the Window menu." />;

export function Dock(): ReactNode {
  const [saved, setSaved] = useState<{ layout: unknown }>();
  useEffect(() => void savedLayout.then((layout) => setSaved({ layout })), []);
  return (
    <main className="dock">
      {saved && (
        <DockviewReact
          theme={THEME}
          components={{ panel: Content }}
          defaultTabComponent={Tab}
          watermarkComponent={NoPanels}
          disableFloatingGroups
          onReady={({ api }) => arrange(api, saved.layout)}
        />
      )}
    </main>
  );
}
