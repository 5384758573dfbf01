import { mkdir } from "node:fs/promises";
import watcher from "@parcel/watcher";
import type { Library } from "./library.ts";

/** Lets a burst of writes, such as a branch switch, end before the library looks. */
const SETTLE_MS = 30;
/** A long copy must not keep a saved script waiting. */
const LONGEST_BURST_MS = 1000;

/** Refreshes the library whenever `assets/` changes, until the returned function is called. */
export async function watchLibrary(library: Library, onError: (error: unknown) => void): Promise<() => Promise<void>> {
  const { assetsFolder } = library.project;
  await mkdir(assetsFolder, { recursive: true });
  let timer: NodeJS.Timeout | undefined;
  let burstStart: number | undefined;
  const look = (): void => {
    burstStart = undefined;
    library.notice().catch(onError);
  };
  const subscription = await watcher.subscribe(assetsFolder, (error) => {
    if (error) onError(error);
    burstStart ??= Date.now();
    if (Date.now() - burstStart > LONGEST_BURST_MS) return;
    clearTimeout(timer);
    timer = setTimeout(look, SETTLE_MS);
  });
  const stopReporting = library.failed.on(onError);
  library.isWatched = true;
  return async () => {
    await subscription.unsubscribe();
    clearTimeout(timer);
    stopReporting();
    await library.close().catch(onError);
  };
}
