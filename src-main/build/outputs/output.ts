import type { Manifest } from "../../../engine/player/manifest.ts";
import { hashOf } from "../../project/files.ts";
import { renderPage } from "../page.ts";
import type { ExportOptions } from "../targets.ts";

/** A game as every target gets it. */
export interface Build {
  title: string;
  manifest: Manifest;
  code: string;
  /** The assets' bulk bytes, by the names that the manifest gives. */
  files: ReadonlyMap<string, Uint8Array>;
  /** Makes a square PNG of the game's icon, or else of Diorama's. */
  iconOf(side: number): Promise<Buffer>;
  /** A small PNG for the browser's tab, if the game has an icon. */
  favicon?: Uint8Array;
}

export interface Written {
  /** The file that starts the game, or the archive. */
  file: string;
  bytes: number;
}

/** Writes one kind of export. If it throws, what was at `out` is still whole. */
export type Output = (build: Build, options: ExportOptions) => Promise<Written>;

export const PAGE_NAME = "index.html";

/** The files of a site, with its page last. */
export function siteOf({ manifest, code, files, favicon }: Build): Map<string, Uint8Array> {
  const src = `${hashOf(code)}.js`;
  return new Map(files).set(src, Buffer.from(code)).set(PAGE_NAME, Buffer.from(renderPage(manifest, { src }, favicon)));
}

export function foreignFile(path: string): Error {
  return new Error(`${path} exists and was not made by Diorama. Choose another place, or remove it first.`);
}
