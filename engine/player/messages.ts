// What the editor and the game in its Play frame say to each other. Project code can post too, so the editor checks.

import type { AssetEntry } from "../core/assets.ts";
import type { LiveRow } from "../live/inspect.ts";
import type { GameLog } from "../live/log-queue.ts";
import type { Profile } from "../live/profiler.ts";
import type { LiveEdit } from "../replay/edits.ts";
import type { Replay } from "../replay/replay.ts";
import type { ResourceRow } from "./resource-rows.ts";

export type ToGame =
  /**
   * Comes at some time after "ready". `folder` is the build's address, and `saved` what earlier plays saved, as JSON.
   * With Ctrl, `shortcutKeys` are the editor's.
   */
  | { type: "start"; folder: string; saved: string; replay?: Replay; shortcutKeys: string[] }
  | { type: "assets"; entries: AssetEntry[] }
  | { type: "code"; version: number }
  | { type: "pause"; isPaused: boolean }
  | { type: "follow"; follows: boolean }
  | { type: "speed"; speed: number }
  | { type: "step" }
  | { type: "seek"; tick: number }
  | { type: "replay to here" }
  | { type: "make replay" }
  | { type: "edit"; edits: LiveEdit[] }
  | { type: "inspect"; ids: readonly string[] }
  | { type: "profile"; isOn: boolean }
  | { type: "list resources" };

export interface PlayStatus {
  tick: number;
  /** The last recorded tick. */
  end: number;
  isPaused: boolean;
  /** Whether it plays the recording that lies ahead, in place of taking input. */
  follows: boolean;
  isBusy: boolean;
  /** The ticks at which the code changed. */
  swaps: number[];
  /** The first tick that was not as the replay recorded. */
  differsAt?: number;
}

export type FromGame =
  | { type: "ready" }
  | { type: "loading" }
  | { type: "started" }
  | { type: "status"; status: PlayStatus }
  | { type: "rows"; rows: LiveRow[] }
  /** A scene's `entities`, as JSON, with those that are being inspected. */
  | { type: "records"; json: string }
  | { type: "profile"; profile: Profile }
  | { type: "resources"; rows: ResourceRow[] }
  | { type: "saved"; text: string }
  | { type: "logs"; lines: GameLog[] }
  /** With no text if none could be made. */
  | { type: "replay"; text?: string }
  | { type: "key"; key: string; code: string; ctrlKey: boolean; metaKey: boolean; shiftKey: boolean; altKey: boolean };
