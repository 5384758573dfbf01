// How this user looks at each scene. It is kept with the preferences, so it never shows up in a diff or in a game.

import { create } from "zustand";
import { Hash } from "../../engine/core/hash.ts";
import type { Triple } from "../../engine/core/vector.ts";
import { keepInPreferences } from "./preferences.ts";
import { type OpenScene, useScene } from "./scene.ts";

/** The Scene view's camera. It stands `distance` back from `target`, turned by degrees. */
export interface ViewPose {
  target: Triple;
  yaw: number;
  pitch: number;
  distance: number;
  isOrthographic: boolean;
  /** Looks along −z with no perspective. The turn is kept for the way back. */
  is2d: boolean;
}

export interface SceneMemory {
  pose?: ViewPose;
  /** Ids. Both flags also hold for all that lies below. */
  hidden?: readonly string[];
  locked?: readonly string[];
}

export type ViewFlag = "hidden" | "locked";

export const useSceneMemory = create<{ byPath: Record<string, SceneMemory> }>(() => ({ byPath: {} }));

const NOTHING: SceneMemory = {};

export function memoryOf(scene: OpenScene | undefined): SceneMemory {
  return useSceneMemory.getState().byPath[scene?.document.path ?? ""] ?? NOTHING;
}

/** Changes what is remembered of the open scene. */
export function remember(change: SceneMemory): void {
  const { scene } = useScene.getState();
  if (!scene) return;
  const memory = { ...memoryOf(scene), ...change };
  useSceneMemory.setState(({ byPath }) => ({ byPath: { ...byPath, [scene.document.path]: memory } }));
}

/** Sets the flag on all of them, or clears it if all have it. */
export function toggleFlag(flag: ViewFlag, ids: readonly string[]): void {
  const flagged = new Set(memoryOf(useScene.getState().scene)[flag]);
  const clears = ids.every((id) => flagged.has(id));
  for (const id of ids) flagged[clears ? "delete" : "add"](id);
  remember({ [flag]: [...flagged] });
}

export function recallScenes(projectFolder: string): Promise<void> {
  const hash = new Hash();
  hash.text(projectFolder);
  return keepInPreferences(`scenes-${hash.value >>> 0}`, useSceneMemory);
}
