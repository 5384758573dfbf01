import { create } from "zustand";
import type { FrameProfile, Profile } from "../../../engine/live/profiler.ts";

export const SHOWN_FRAMES = 240;

export type Grouping = "tasks" | "scripts";

export interface Series {
  name: string;
  /** Milliseconds a frame. */
  mean: number;
  worst: number;
}

/** With the latest frames. It outlasts Stop, so that a hitch can be studied. */
export const useProfile = create<{ profile?: Profile }>(() => ({}));

export function showProfile(latest: Profile): void {
  const known = useProfile.getState().profile;
  if (known && latest.frames.length === 0) return;
  const frames = [...(known?.frames ?? []), ...latest.frames].slice(-SHOWN_FRAMES);
  useProfile.setState({ profile: { ...latest, frames } });
}

/** The costliest first. */
export function seriesOf(frames: readonly FrameProfile[], grouping: Grouping): Series[] {
  const byName = new Map<string, Series>();
  for (const frame of frames) {
    for (const [name, time] of Object.entries(frame[grouping])) {
      const { mean = 0, worst = 0 } = byName.get(name) ?? {};
      byName.set(name, { name, mean: mean + time / frames.length, worst: Math.max(worst, time) });
    }
  }
  return [...byName.values()].sort((a, b) => b.mean - a.mean);
}
