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
  const subscription = await watcher.subscribe(assetsFolder, (error) => {
    if (error) onError(error);
    clearTimeout(timer);
    timer = setTimeout(() => library.refresh().catch(onError), SETTLE_MS);
  });
  return () => {
    clearTimeout(timer);
    return subscription.unsubscribe();
  };
}
