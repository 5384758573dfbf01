import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  Group,
  Scissors,
  Search,
  TextCursorInput,
  Trash2,
  Ungroup,
} from "lucide-react";
import { create } from "zustand";
import { Signal } from "../../../engine/core/signal.ts";
import { showPanel } from "../../state/layout.ts";
import { useScene } from "../../state/scene.ts";
import { editTree, moveInTree, ownTopsOf, toggleEnabled } from "../../state/scene-actions.ts";
import { memoryOf, remember, toggleFlag, type ViewFlag } from "../../state/scene-memory.ts";
import { type SceneTree, treeOf } from "../../state/scene-tree.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import {
  type Copied,
  copyEntities,
  deleteEntities,
  duplicateEntities,
  groupEntities,
  moveEntities,
  type Place,
  pasteEntities,
  placeAfter,
} from "../../state/tree-edits.ts";
import { type Command, defineCommand, type MenuGroups } from "../../ui/command.ts";
import { isTypingIn } from "../../ui/typing.ts";
import type { Outliner } from "./outliner.ts";
import { useTreeSource } from "./tree-source.ts";

/** The one that the Hierarchy shows. */
export const useOutliner = create<{ outliner?: Outliner }>(() => ({}));
export const searchRequested = new Signal();

const PANELS = ["hierarchy", "scene"];
const selected = (): readonly string[] => useSelection.getState().entities;
const showsScene = (): boolean => useScene.getState().scene !== undefined && !useTreeSource.getState().source;
let clipboard: Copied | undefined;

function onSelection(
  description: Omit<Command, "run">,
  run: (ids: readonly string[], tree: SceneTree) => void,
): Command {
  return defineCommand({
    panels: PANELS,
    ...description,
    enabled: () => showsScene() && selected().length > 0 && (description.enabled?.() ?? true),
    run() {
      const { scene } = useScene.getState();
      if (scene) run(selected(), treeOf(scene));
    },
  });
}

const cut = onSelection({ title: "Cut", icon: Scissors, shortcut: "Mod+X" }, (ids, tree) => {
  const tops = ownTopsOf(tree, ids);
  if (tops.length > 0) clipboard = copyEntities(tree, tops);
  editTree("Cut", (draft) => deleteEntities(draft, tree, tops));
});

const copy = onSelection({ title: "Copy", icon: Copy, shortcut: "Mod+C" }, (ids, tree) => {
  clipboard = copyEntities(tree, tree.topsOf(ids));
});

function pastes(title: string, shortcut: string, placeBy: (tree: SceneTree, id: string) => Place): Command {
  return defineCommand({
    title,
    shortcut,
    icon: ClipboardPaste,
    panels: PANELS,
    enabled: () => showsScene() && clipboard !== undefined,
    run: () =>
      editTree("Paste", (draft, tree) => {
        const last = tree.topsOf(selected()).at(-1);
        const place = last === undefined ? {} : placeBy(tree, last);
        return clipboard && pasteEntities(draft, tree, clipboard, () => place);
      }),
  });
}

export const paste = pastes("Paste", "Mod+V", placeAfter);

export const clipboardCommands = [
  cut,
  copy,
  paste,
  pastes("Paste as Child", "Mod+Shift+V", (_tree, parent) => ({ parent })),
];

export const entityCommands = [
  onSelection({ title: "Rename", icon: TextCursorInput, shortcut: "F2" }, (ids) => {
    showPanel("hierarchy");
    const { outliner } = useOutliner.getState();
    outliner?.rename(ids.find((id) => id === outliner.cursor) ?? ids[0]);
  }),
  onSelection({ title: "Duplicate", icon: CopyPlus, shortcut: "Mod+D" }, (ids, tree) =>
    editTree("Duplicate", (draft) => duplicateEntities(draft, tree, tree.topsOf(ids))),
  ),
  onSelection(
    {
      title: "Delete",
      icon: Trash2,
      shortcut: "Delete",
      alsoOn: ["Mod+Backspace"],
      panels: [...PANELS, "inspector"],
      enabled: () => useSelection.getState().assets.length === 0,
    },
    (ids, tree) => editTree("Delete", (draft) => deleteEntities(draft, tree, ownTopsOf(tree, ids))),
  ),
];

export const groupCommands = [
  onSelection({ title: "Group", icon: Group, shortcut: "Mod+G" }, (ids, tree) => {
    const tops = ownTopsOf(tree, ids);
    if (tops.length > 0) editTree("Group", (draft) => [groupEntities(draft, tree, tops)]);
  }),
  onSelection(
    { title: "Ungroup", icon: Ungroup, shortcut: "Mod+Shift+G", enabled: () => selected().length === 1 },
    ([id], tree) => {
      const { components, scripts, prefab } = tree.scene.records.get(id) ?? {};
      const children = tree.childrenOf(id).filter((child) => tree.isOwn(child));
      if (children.length === 0) return;
      editTree("Ungroup", (draft) => {
        moveEntities(draft, tree, children, placeAfter(tree, id));
        // One that does more than hold its children stays.
        const isBare =
          !prefab && !scripts?.length && Object.keys(components ?? {}).every((name) => name === "transform");
        if (isBare && tree.isOwn(id)) draft.delete(id);
        return children;
      });
    },
  ),
];

/** `placeOf` gets the siblings of the first selected entity, and the first and last selected among them. */
function shifts(
  title: string,
  key: string,
  placeOf: (tree: SceneTree, siblings: readonly string[], first: number, last: number) => Place | false,
): Command {
  return onSelection({ title, shortcut: `Mod+${key}` }, (ids, tree) => {
    const [tops, chosen] = [tree.topsOf(ids), new Set(ids)];
    const siblings = tree.childrenOf(tree.parentOf(tops[0]));
    const place = placeOf(
      tree,
      siblings,
      siblings.indexOf(tops[0]),
      siblings.findLastIndex((id) => chosen.has(id)),
    );
    if (!place) return;
    moveInTree(tops, place);
    useOutliner.getState().outliner?.reveal(tops);
  });
}

export const arrangeCommands = [
  shifts(
    "Move Up",
    "ArrowUp",
    (tree, siblings, first) => first > 0 && { parent: tree.parentOf(siblings[0]), before: siblings[first - 1] },
  ),
  shifts(
    "Move Down",
    "ArrowDown",
    (tree, siblings, _first, last) => last + 1 < siblings.length && placeAfter(tree, siblings[last + 1]),
  ),
  shifts(
    "Move Into the One Above",
    "ArrowRight",
    (_tree, siblings, first) => first > 0 && { parent: siblings[first - 1] },
  ),
  shifts("Move Out of Parent", "ArrowLeft", (tree, siblings) => {
    const parent = tree.parentOf(siblings[0]);
    return parent !== undefined && placeAfter(tree, parent);
  }),
];

function flags(flag: ViewFlag, title: string, shortcut: string): Command {
  const checked = (): boolean => memoryOf(useScene.getState().scene)[flag]?.includes(selected()[0]) ?? false;
  return onSelection({ title, shortcut, checked }, (ids) => toggleFlag(flag, ids));
}

function clears(flag: ViewFlag, title: string, shortcut: string): Command {
  const enabled = (): boolean => Boolean(memoryOf(useScene.getState().scene)[flag]?.length);
  return defineCommand({ title, shortcut, panels: PANELS, enabled, run: () => remember({ [flag]: [] }) });
}

export const enableSelection = onSelection(
  {
    title: "Enabled",
    shortcut: "Shift+E",
    checked: () => selected().length > 0 && useScene.getState().scene?.records.get(selected()[0])?.enabled !== false,
  },
  toggleEnabled,
);
export const hideSelection = flags("hidden", "Hidden", "H");
export const lockSelection = flags("locked", "Locked", "L");
export const clearFlagCommands = [clears("hidden", "Show All", "Alt+H"), clears("locked", "Unlock All", "Alt+L")];

export const selectAll = defineCommand({
  title: "Select All",
  shortcut: "Mod+A",
  panels: PANELS,
  enabled: showsScene,
  run() {
    const { outliner } = useOutliner.getState();
    const ids = [...(outliner?.matches ?? useScene.getState().scene?.document.records.keys() ?? [])];
    if (outliner) outliner.select(ids);
    else selectEntities(ids);
  },
});

export const findEntity = defineCommand({
  title: "Find Entity",
  icon: Search,
  shortcut: "Mod+F",
  panels: PANELS,
  run() {
    showPanel("hierarchy");
    // At once, or the next letters would be shortcuts. A panel that was covered takes the keyboard only a frame later.
    searchRequested.emit();
    if (!isTypingIn(document.activeElement)) requestAnimationFrame(() => searchRequested.emit());
  },
});

export const ENTITY_MENU: MenuGroups = [
  groupCommands,
  arrangeCommands,
  [enableSelection, hideSelection, lockSelection],
  clearFlagCommands,
];
