import type { LucideIcon } from "lucide-react";
import { create } from "zustand";
import type { Stop } from "../../../engine/core/signal.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import type { ViewFlag } from "../../state/scene-memory.ts";
import type { Place } from "../../state/tree-edits.ts";
import type { MenuGroups } from "../../ui/command.ts";

export interface RowLook {
  name: string;
  icon: LucideIcon;
  /** Its own switch. */
  isEnabled: boolean;
  /** Whether it and all above it are enabled. */
  isActive: boolean;
  /** A prefab instance, or a part of one. */
  isPrefab?: boolean;
  isHidden?: boolean;
  isLocked?: boolean;
}

/** What the user may do to a tree's rows. */
export interface TreeEdits {
  rename(id: string, name: string): void;
  toggle(flag: ViewFlag | "enabled", ids: readonly string[]): void;
  canMove(ids: readonly string[], place: Place): boolean;
  move(ids: readonly string[], place: Place): void;
  /** On a row, or below them all. */
  dropAsset(entry: LibraryEntry, id: string | undefined): void;
}

/** Where the Hierarchy gets its rows. It asks only about those that it shows, except while searching. */
export interface TreeSource {
  /** In order. Undefined stands for the top level. */
  childrenOf(id: string | undefined): readonly string[];
  hasChildren(id: string): boolean;
  parentOf(id: string): string | undefined;
  lookOf(id: string): RowLook;
  /** Every row, with its name and what a search for components finds. */
  searchable(): Iterable<readonly [id: string, name: string, kinds: readonly string[]]>;
  selected(): readonly string[];
  select(ids: readonly string[]): void;
  /** `isReshaped` if rows came, went or moved. Otherwise looks or the selection changed. */
  subscribe(listener: (isReshaped: boolean) => void): Stop;
  /** On a double click. */
  focus?(): void;
  /** Without these the tree can only be read. */
  edits?: TreeEdits;
  /** For a right click on a row, or with undefined below the rows. */
  menuFor?(id: string | undefined): MenuGroups;
}

/** While this holds a source, such as a running game, the Hierarchy shows it in place of the open scene. */
export const useTreeSource = create<{ source?: TreeSource }>(() => ({}));
