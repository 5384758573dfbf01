import { mkdir } from "node:fs/promises";
import watcher from "@parcel/watcher";
import type { Library } from "./library.ts";

/** Lets a burst of writes, such as a branch switch, end before the library looks. */
const SETTLE_MS = 30;

/** Refreshes the library whenever `assets/` changes, until the returned function is called. */
export async function watchLibrary(library: Library, onError: (error: unknown) => void): Promise<() => Promise<void>> {
  const { assetsFolder } = library.project;
  await mkdir(assetsFolder, { recursive: true });
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  const look = async (): Promise<void> => {
    timer = undefined;
    await library.notice().catch(onError);
    const { wait } = library.unfinished;
    if (wait !== undefined && !timer && !isStopped) timer = setTimeout(look, wait);
  };
  const subscription = await watcher.subscribe(assetsFolder, (error) => {
    if (error) onError(error);
    clearTimeout(timer);
    timer = setTimeout(look, SETTLE_MS);
  });
  const stopReporting = library.failed.on(onError);
  library.isWatched = true;
  return async () => {
    isStopped = true;
    clearTimeout(timer);
    stopReporting();
    await subscription.unsubscribe();
    await library.close();
  };
}
