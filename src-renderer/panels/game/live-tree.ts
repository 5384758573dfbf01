import { Signal, type Stop } from "../../../engine/core/signal.ts";
import type { LiveRow } from "../../../engine/live/inspect.ts";
import type { FromGame } from "../../../engine/player/messages.ts";
import { useScene } from "../../state/scene.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { entityIcon } from "../../ui/icons.ts";
import { type TreeSource, useTreeSource } from "../hierarchy/tree-source.ts";

const NONE: readonly string[] = [];

/** Makes the Hierarchy show the running world, until stopped. */
export function showLiveTree(heard: Signal<[FromGame]>): Stop {
  let rows = new Map<string, LiveRow>();
  let children = new Map<string | undefined, string[]>();
  const changed = new Signal<[isReshaped: boolean]>();
  const source: TreeSource = {
    childrenOf: (id) => children.get(id) ?? NONE,
    hasChildren: (id) => children.has(id),
    parentOf: (id) => rows.get(id)?.parent,
    lookOf(id) {
      const { name, isEnabled = false, isActive = false, components = [] } = rows.get(id) ?? {};
      const record = useScene.getState().scene?.records.get(id);
      const icon = entityIcon(record ?? { components: Object.fromEntries(components.map((type) => [type, {}])) });
      return { name: name || id, icon, isEnabled, isActive };
    },
    *searchable() {
      for (const { id, name, components } of rows.values()) yield [id, name || id, components];
    },
    selected: () => useSelection.getState().entities,
    select: selectEntities,
    subscribe: (listener) => changed.on(listener),
  };
  const stops = [
    useSelection.subscribe(() => changed.emit(false)),
    heard.on((message) => {
      if (message.type !== "rows") return;
      rows = new Map();
      children = new Map();
      for (const row of message.rows) {
        // Parents come first, which also rules out cycles.
        if (rows.has(row.id) || (row.parent !== undefined && !rows.has(row.parent))) continue;
        rows.set(row.id, row);
        if (!children.get(row.parent)?.push(row.id)) children.set(row.parent, [row.id]);
      }
      if (useTreeSource.getState().source === source) changed.emit(true);
      else useTreeSource.setState({ source });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    useTreeSource.setState({ source: undefined });
    const { entities } = useSelection.getState();
    const inScene = entities.filter((id) => useScene.getState().scene?.records.has(id));
    if (inScene.length < entities.length) selectEntities(inScene);
  };
}
