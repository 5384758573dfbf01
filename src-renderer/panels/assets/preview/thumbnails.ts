import { useEffect, useState } from "react";
import type { AssetKind } from "../../../../engine/core/assets.ts";
import type { ImageInfo } from "../../../../engine/render/image-settings.ts";
import type { SheetInfo } from "../../../../engine/render/sheet.ts";
import type { LibraryEntry } from "../../../../src-main/library/types.ts";
import { readLibraryFile } from "../../../state/api.ts";
import { catalog, useAssets } from "../../../state/assets.ts";
import { projectShown } from "../../../state/session.ts";
import { loadFont, loadWaveform } from "./media.ts";
import { canStage, PreviewStage } from "./stage.ts";

export interface Thumbnail {
  url: string;
  look?: "pixels";
}

const SIDE = 128;
/** Shows on both themes. */
const INK = "#6683e0";
const MAX_KEPT = 2000;
/** A longer sound takes too long to decode for so small a picture. */
const MAX_WAVEFORM_SECONDS = 30;
/** A picture that is out of date stays until the edits pause. */
const REFRESH_MS = 300;

let stage: PreviewStage | undefined;
let turn: Promise<unknown> = projectShown;

function blobOf(canvas: HTMLCanvasElement): Promise<Blob | undefined> {
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? undefined)));
}

function painted(paint: (pen: CanvasRenderingContext2D) => void): Promise<Blob | undefined> {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  paint(Object.assign(pen, { fillStyle: INK }));
  return blobOf(canvas);
}

async function rendered(entry: LibraryEntry): Promise<Blob | undefined> {
  stage ??= new PreviewStage();
  stage.resize(SIDE, SIDE);
  await stage.show(entry);
  const isSeen = stage.frame();
  if (isSeen) stage.draw();
  const blob = isSeen ? blobOf(stage.canvas) : undefined;
  stage.clear();
  return blob;
}

async function ofImage(entry: LibraryEntry | undefined): Promise<Blob | undefined> {
  const name = entry?.thumbnail ?? entry?.file;
  return name ? new Blob([await readLibraryFile(name)]) : undefined;
}

const PAINTERS: Partial<Record<AssetKind, (entry: LibraryEntry) => Promise<Blob | undefined>>> = {
  image: ofImage,
  sheet: ({ data }) => ofImage(catalog.find((data as SheetInfo).image)),
  async font(entry) {
    const family = await loadFont(entry);
    return painted((pen) => {
      Object.assign(pen, { font: `64px ${family}`, textAlign: "center", textBaseline: "middle" });
      pen.fillText("Aa", SIDE / 2, SIDE / 2);
    });
  },
  async sound(entry) {
    if ((entry.data as { duration: number }).duration > MAX_WAVEFORM_SECONDS) return undefined;
    const peaks = await loadWaveform(entry, 18);
    return painted((pen) => {
      for (const [at, peak] of peaks.entries()) pen.fillRect(11 + at * 6, 63 - peak * 40, 4, 2 + peak * 80);
    });
  },
};

const versions = new WeakMap<LibraryEntry, number>();
let nextVersion = 0;

/** Changes when the asset does, or anything that it uses. */
function versionOf(entry: LibraryEntry): string {
  const reached = new Set([entry]);
  for (const each of reached) {
    if (!versions.has(each)) versions.set(each, nextVersion++);
    for (const ref of each.uses) reached.add(catalog.find(ref) ?? entry);
  }
  return [...reached].map((each) => versions.get(each)).join();
}

/** By asset id, with the least recently made first. */
const kept = new Map<string, { version: string; thumbnail?: Thumbnail }>();

async function make(entry: LibraryEntry, version: string): Promise<void> {
  // An asset that cannot be pictured keeps its icon, and its fault is reported where it is used.
  const blob = await (PAINTERS[entry.kind] ?? rendered)(entry).catch(() => undefined);
  for (const id of [entry.id, ...[...kept.keys()].slice(0, -MAX_KEPT)]) {
    URL.revokeObjectURL(kept.get(id)?.thumbnail?.url ?? "");
    kept.delete(id);
  }
  const { width = SIDE, filter } = entry.kind === "image" ? (entry.data as ImageInfo) : {};
  const look = width <= SIDE / 4 || (filter === "nearest" && width <= SIDE) ? "pixels" : undefined;
  kept.set(entry.id, { version, thumbnail: blob && { url: URL.createObjectURL(blob), look } });
}

/** A small picture of an asset. They are made one at a time, and only while they are wanted. */
export function useThumbnail(entry: LibraryEntry | undefined): Thumbnail | undefined {
  const hasPicture = entry?.data !== undefined && (entry.kind in PAINTERS || canStage(entry));
  const version = useAssets(() => (hasPicture ? versionOf(entry) : undefined));
  const [, setMade] = useState<string>();
  useEffect(() => {
    if (!entry || !version || kept.get(entry.id)?.version === version) return;
    let isWanted = true;
    const work = async (): Promise<void> => {
      if (isWanted && kept.get(entry.id)?.version !== version) await make(entry, version);
      setMade(version);
    };
    const start = (): void => {
      if (entry.kind === "image") work();
      else turn = turn.then(work);
    };
    const timer = setTimeout(start, kept.has(entry.id) ? REFRESH_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [entry, version]);
  return hasPicture ? kept.get(entry.id)?.thumbnail : undefined;
}
