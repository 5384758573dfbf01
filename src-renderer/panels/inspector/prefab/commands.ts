import { ArrowUpToLine, GitBranchPlus, Package, PackageOpen, PackagePlus, Pencil, Undo2 } from "lucide-react";
import type { LibraryEntry } from "../../../../src-main/library/types.ts";
import { catalog } from "../../../state/assets.ts";
import { openAsset } from "../../../state/open-asset.ts";
import {
  applyOverrides,
  canApplyTo,
  createVariant,
  everyOverride,
  instanceOf,
  makePrefabs,
  type Overridden,
  revertOverrides,
  unpack,
} from "../../../state/prefab-actions.ts";
import { useSelection } from "../../../state/selection.ts";
import { type Command, defineCommand, type Submenu } from "../../../ui/command.ts";

const selected = (): readonly string[] => useSelection.getState().entities;
const hasInstance = (): boolean => selected().some(instanceOf);

/** The prefab or model selected in Assets, or else that of the selected instance. */
function selectedPrefab(): LibraryEntry | undefined {
  const entry = catalog.find(useSelection.getState().assets[0] ?? instanceOf(selected()[0] ?? "")?.prefab);
  return entry?.kind === "prefab" || entry?.kind === "model" ? entry : undefined;
}

export function overrideCommands(overrides: () => readonly Overridden[], what = ""): [Command, Command] {
  return [
    {
      title: `Apply ${what}to Prefab`,
      icon: ArrowUpToLine,
      enabled: () => overrides().some(({ id }) => canApplyTo(id)),
      run: () => applyOverrides(overrides()),
    },
    {
      title: `Revert ${what}to Prefab`,
      icon: Undo2,
      enabled: () => overrides().length > 0,
      run: () => revertOverrides(overrides()),
    },
  ];
}

export const openPrefabCommand = defineCommand({
  title: "Open Prefab",
  icon: Pencil,
  enabled: () => selectedPrefab() !== undefined,
  run: () => openAsset(selectedPrefab()?.path as string),
});

export const PREFAB_MENU: Submenu = {
  title: "Prefab",
  icon: Package,
  groups: [
    [
      {
        title: "Make Prefab",
        icon: PackagePlus,
        enabled: () => selected().length > 0,
        run: () => makePrefabs(selected(), "prefabs/"),
      },
      {
        title: "Create Variant",
        icon: GitBranchPlus,
        enabled: () => selectedPrefab() !== undefined,
        run: async () => openAsset((await createVariant(selectedPrefab() as LibraryEntry)).path as string),
      },
      openPrefabCommand,
    ],
    overrideCommands(() => everyOverride(selected()), "All "),
    [
      { title: "Unpack", icon: PackageOpen, enabled: hasInstance, run: () => unpack(selected()) },
      { title: "Unpack Completely", enabled: hasInstance, run: () => unpack(selected(), { completely: true }) },
    ],
  ],
};
