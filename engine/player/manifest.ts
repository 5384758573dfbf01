import type { AssetEntry, AssetRef } from "../core/assets.ts";
import type { ComponentType } from "../core/component.ts";
import type { Feature } from "../core/game.ts";
import type { Plain } from "../core/values.ts";
import type { ScriptClass } from "../script/scripts.ts";
import type { Player } from "./player.ts";

/** What a build holds besides code. */
export interface Manifest {
  settings: Plain;
  scene: AssetRef;
  assets: AssetEntry[];
  /** The files that the first scene needs, with their sizes. */
  preload?: Record<string, number>;
}

/** What the bundler gathers from the engine and the project. */
export interface GameCode {
  components: readonly ComponentType[];
  features: readonly Feature<unknown>[];
  scripts: Readonly<Record<string, ScriptClass>>;
}

/** Where a build plays: in its own page, or in the canvas of a page that called `loadGame`. */
export interface Embedding {
  /** The build's page, and where it lies. */
  page: Document;
  address: string;
  canvas: HTMLCanvasElement;
  resolve(player: Player): void;
  reject(error: unknown): void;
}

/** The ids of the page's elements. The exporter writes them and the player reads them. */
export const PAGE = {
  manifest: "diorama-manifest",
  message: "diorama-message",
  fullScreen: "diorama-full-screen",
  filePrefix: "diorama-file-",
} as const;
