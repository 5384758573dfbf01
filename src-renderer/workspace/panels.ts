import {
  Activity,
  Blend,
  BookOpen,
  Clapperboard,
  Code,
  Film,
  FolderOpen,
  Gamepad2,
  GitMerge,
  Grid2x2,
  HardDrive,
  History,
  ListTree,
  type LucideIcon,
  Scissors,
  SlidersHorizontal,
  SquareTerminal,
  Swords,
} from "lucide-react";
import type { ComponentType } from "react";
import { AssetsPanel } from "../panels/assets/AssetsPanel.tsx";
import { CodePanel } from "../panels/code/CodePanel.tsx";
import { ConsolePanel } from "../panels/console/ConsolePanel.tsx";
import { ConflictsPanel } from "../panels/documents/ConflictsPanel.tsx";
import { HistoryPanel } from "../panels/documents/HistoryPanel.tsx";
import { GamePanel } from "../panels/game/GamePanel.tsx";
import { HierarchyPanel } from "../panels/hierarchy/HierarchyPanel.tsx";
import { InspectorPanel } from "../panels/inspector/InspectorPanel.tsx";
import { ManualPanel } from "../panels/manual/ManualPanel.tsx";
import { MovesPanel } from "../panels/moves/MovesPanel.tsx";
import { ProfilerPanel } from "../panels/profiler/ProfilerPanel.tsx";
import { ProgramPanel } from "../panels/program/ProgramPanel.tsx";
import { ResourcesPanel } from "../panels/resources/ResourcesPanel.tsx";
import { ScenePanel } from "../panels/scene/ScenePanel.tsx";
import { SheetPanel } from "../panels/sheet/SheetPanel.tsx";
import { TilesPanel } from "../panels/tiles/TilesPanel.tsx";
import { TimelinePanel } from "../panels/timeline/TimelinePanel.tsx";

export interface Panel {
  title: string;
  icon: LucideIcon;
  component: ComponentType;
  place: "centre" | "left" | "right" | "bottom";
  /** Left out of the default layout. */
  startsClosed?: boolean;
}

/** By id, in the order of their tabs. */
export const PANELS: Readonly<Record<string, Panel>> = {
  scene: { title: "Scene", icon: Clapperboard, component: ScenePanel, place: "centre" },
  game: { title: "Game", icon: Gamepad2, component: GamePanel, place: "centre" },
  code: { title: "Code", icon: Code, component: CodePanel, place: "centre" },
  hierarchy: { title: "Hierarchy", icon: ListTree, component: HierarchyPanel, place: "left" },
  assets: { title: "Assets", icon: FolderOpen, component: AssetsPanel, place: "bottom" },
  console: { title: "Console", icon: SquareTerminal, component: ConsolePanel, place: "bottom" },
  profiler: { title: "Profiler", icon: Activity, component: ProfilerPanel, place: "bottom", startsClosed: true },
  resources: { title: "Resources", icon: HardDrive, component: ResourcesPanel, place: "bottom", startsClosed: true },
  timeline: { title: "Timeline", icon: Film, component: TimelinePanel, place: "bottom", startsClosed: true },
  tiles: { title: "Tiles", icon: Grid2x2, component: TilesPanel, place: "bottom", startsClosed: true },
  sheet: { title: "Sheet", icon: Scissors, component: SheetPanel, place: "centre", startsClosed: true },
  moves: { title: "Moves", icon: Swords, component: MovesPanel, place: "centre", startsClosed: true },
  manual: { title: "Manual", icon: BookOpen, component: ManualPanel, place: "centre", startsClosed: true },
  inspector: { title: "Inspector", icon: SlidersHorizontal, component: InspectorPanel, place: "right" },
  program: { title: "Program", icon: Blend, component: ProgramPanel, place: "right", startsClosed: true },
  history: { title: "History", icon: History, component: HistoryPanel, place: "right" },
  conflicts: { title: "Conflicts", icon: GitMerge, component: ConflictsPanel, place: "bottom", startsClosed: true },
};
