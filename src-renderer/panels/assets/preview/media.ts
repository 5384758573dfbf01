import { useEffect, useState } from "react";
import type { AssetEntry } from "../../../../engine/core/assets.ts";
import { readLibraryFile } from "../../../state/api.ts";

/** Enough for the outline of a sound, at a tenth of the memory. */
const WAVEFORM_RATE = 8000;

const families = new Map<string, Promise<string>>();

async function addFont(file: string): Promise<string> {
  const family = `asset-${file.replace(".", "-")}`;
  document.fonts.add(await new FontFace(family, await readLibraryFile(file)).load());
  return family;
}

/** The CSS family under which the page has a font asset. */
export function loadFont({ file = "" }: AssetEntry): Promise<string> {
  if (!families.has(file)) families.set(file, addFont(file));
  return families.get(file) as Promise<string>;
}

/** The loudest sample of each of `count` slices, with the loudest of all as 1. */
export async function loadWaveform({ file = "" }: AssetEntry, count: number): Promise<number[]> {
  const sound = await new OfflineAudioContext(1, 1, WAVEFORM_RATE).decodeAudioData(await readLibraryFile(file));
  const peaks: number[] = Array(count).fill(0);
  const samples = sound.getChannelData(0);
  for (let at = 0; at < samples.length; at++) {
    const slice = Math.floor((at * count) / samples.length);
    peaks[slice] = Math.max(peaks[slice], Math.abs(samples[at]));
  }
  const loudest = Math.max(...peaks, 0.001);
  return peaks.map((peak) => peak / loudest);
}

/** What `load` gives for an asset, once it has. `load` must be the same function at every render. */
export function useLoaded<Value>(entry: AssetEntry, load: (entry: AssetEntry) => Promise<Value>): Value | undefined {
  const [loaded, setLoaded] = useState<{ entry: AssetEntry; value: Value }>();
  useEffect(() => {
    let isWanted = true;
    load(entry).then(
      (value) => isWanted && setLoaded({ entry, value }),
      () => undefined,
    );
    return () => {
      isWanted = false;
    };
  }, [entry, load]);
  return loaded?.entry === entry ? loaded.value : undefined;
}

/** An address for a file of the import cache, which lasts while the component does. */
export function useFileUrl(name: string | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!name) return;
    let isWanted = true;
    const made = readLibraryFile(name).then(
      (bytes) => URL.createObjectURL(new Blob([bytes])),
      () => "",
    );
    made.then((address) => isWanted && setUrl(address || undefined));
    return () => {
      isWanted = false;
      made.then(URL.revokeObjectURL);
    };
  }, [name]);
  return name && url;
}
