// What the editor and the game in its Play frame say to each other. Project code can post too, so the editor checks.

import type { AssetEntry } from "../core/assets.ts";
import type { Problem } from "../core/problem.ts";
import type { ResourceRow } from "./resource-rows.ts";

export type ToGame = { type: "assets"; entries: AssetEntry[] } | { type: "list resources" };

export type FromGame =
  | { type: "started" }
  | { type: "resources"; rows: ResourceRow[] }
  | { type: "saved"; text: string }
  | { type: "log"; level: "info" | "warning" | "error"; text: string }
  | { type: "problem"; problem: Problem };
