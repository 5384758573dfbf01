import { type EntityRecord, scriptId } from "../../../engine/document/entity-record.ts";
import type { RecordChange } from "../../../engine/document/records.ts";
import { assetName, catalog } from "../../state/assets.ts";
import type { OpenScene } from "../../state/scene.ts";
import { moveInTree, renameEntity, toggleEnabled } from "../../state/scene-actions.ts";
import { memoryOf, toggleFlag, useSceneMemory } from "../../state/scene-memory.ts";
import { changesPlace, treeOf } from "../../state/scene-tree.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { canMove } from "../../state/tree-edits.ts";
import { runCommand } from "../../ui/command.ts";
import { entityIcon } from "../../ui/icons.ts";
import { frameSelection } from "../scene/commands.ts";
import { dropAsset } from "../scene/drops.ts";
import { contextMenuFor } from "./context-menu.ts";
import type { TreeSource } from "./tree-source.ts";

function changesLook({ before = {}, after = {} }: RecordChange<EntityRecord>): boolean {
  return before.name !== after.name || before.enabled !== after.enabled || entityIcon(before) !== entityIcon(after);
}

/** The rows of an open scene. */
export function sceneSource(scene: OpenScene): TreeSource {
  const tree = treeOf(scene);
  const { records } = scene;
  return {
    childrenOf: (id) => tree.childrenOf(id),
    hasChildren: (id) => tree.hasChildren(id),
    parentOf: (id) => tree.parentOf(id),
    lookOf(id) {
      const record = records.get(id) ?? {};
      const { hidden, locked } = memoryOf(scene);
      return {
        name: record.name || id,
        icon: entityIcon(record),
        isEnabled: record.enabled ?? true,
        isActive: tree.world.byId(id)?.active ?? false,
        isPrefab: Boolean(record.prefab) || !tree.isOwn(id),
        isHidden: hidden?.includes(id),
        isLocked: locked?.includes(id),
      };
    },
    *searchable() {
      for (const [id, { name, components, scripts = [], tags = [] }] of records) {
        const scriptNames = scripts.map((entry) => assetName(catalog.find(entry.source)?.path ?? scriptId(entry)));
        yield [id, name || id, [...Object.keys(components ?? {}), ...scriptNames, ...tags]];
      }
    },
    selected: () => useSelection.getState().entities,
    select: selectEntities,
    subscribe(listener) {
      let memory = memoryOf(scene);
      const stops = [
        scene.changed.on((change) => {
          const isReshaped = change.some(changesPlace);
          if (isReshaped || change.some(changesLook)) listener(isReshaped);
        }),
        useSelection.subscribe(() => listener(false)),
        useSceneMemory.subscribe(() => {
          const { hidden, locked } = memory;
          memory = memoryOf(scene);
          if (hidden !== memory.hidden || locked !== memory.locked) listener(false);
        }),
      ];
      return () => {
        for (const stop of stops) stop();
      };
    },
    focus: () => runCommand(frameSelection),
    edits: {
      rename: renameEntity,
      toggle: (flag, ids) => (flag === "enabled" ? toggleEnabled(ids) : toggleFlag(flag, ids)),
      canMove: (ids, place) => canMove(tree, ids, place),
      move: moveInTree,
      dropAsset: (entry, id) => dropAsset(entry, { entity: tree.world.byId(id ?? ""), parent: id }),
    },
    menuFor: contextMenuFor,
  };
}
