import type { DockviewApi } from "dockview-react";

interface Dock {
  api: DockviewApi;
  /** Adds a panel that is not open. */
  add(id: string): void;
}

let dock: Dock | undefined;

export function attachDock(attached: Dock): void {
  dock = attached;
}

/** Brings a panel to the front, opening it if need be. With `beside`, that other panel stays in view as well. */
export function showPanel(id: string, { beside }: { beside?: string } = {}): void {
  if (!dock?.api.getPanel(id)) dock?.add(id);
  const panel = dock?.api.getPanel(id);
  const other = beside === undefined ? undefined : dock?.api.getPanel(beside);
  if (panel && other?.group === panel.group) {
    const { width } = other.group;
    const others = dock?.api.groups
      .filter((group) => group !== other.group)
      .map((group) => [group, group.width] as const);
    panel.api.moveTo({ group: other.group, position: "right" });
    // The docking library shares the new column's width out among all others.
    for (const [group, kept] of others ?? []) group.api.setSize({ width: kept });
    panel.group.api.setSize({ width: width / 2 });
    other.api.setActive();
  }
  panel?.api.setActive();
}

export function toggleMaximized(id: string): void {
  if (dock?.api.hasMaximizedGroup()) dock.api.exitMaximizedGroup();
  else dock?.api.getPanel(id)?.api.maximize();
}
