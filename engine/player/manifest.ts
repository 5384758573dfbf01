import type { AssetEntry, AssetRef } from "../core/assets.ts";
import type { ComponentType } from "../core/component.ts";
import type { Feature } from "../core/game.ts";
import type { Plain } from "../core/values.ts";
import type { ScriptClass } from "../script/scripts.ts";

/** What a build holds besides code. */
export interface Manifest {
  settings: Plain;
  scene: AssetRef;
  assets: AssetEntry[];
}

/** What the bundler gathers from the engine and the project. */
export interface GameCode {
  components: readonly ComponentType[];
  features: readonly Feature<unknown>[];
  scripts: Readonly<Record<string, ScriptClass>>;
}

/** The ids of the page's elements. The exporter writes them and the player reads them. */
export const PAGE = { manifest: "diorama-manifest", message: "diorama-message", filePrefix: "diorama-file-" } as const;
