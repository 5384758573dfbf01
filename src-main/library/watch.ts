import { mkdir, stat } from "node:fs/promises";
import watcher, { type AsyncSubscription } from "@parcel/watcher";
import { Lanes } from "./lanes.ts";
import type { Library } from "./library.ts";

/** Lets a burst of writes, such as a branch switch, end before the library looks. */
const SETTLE_MS = 30;
/** A long copy must not keep a saved script waiting. */
const LONGEST_BURST_MS = 1000;
/** A watcher says nothing when a folder above it is moved or unplugged, and dies with its own. */
const PRESENCE_MS = 1000;

/**
 * Refreshes the library whenever `assets/` changes, until the returned function is called. `onGone` hears when the
 * project's folder vanishes and when it returns.
 */
export async function watchLibrary(
  library: Library,
  onError: (error: unknown) => void,
  onGone?: (isGone: boolean) => void,
): Promise<() => Promise<void>> {
  const { project } = library;
  await mkdir(project.assetsFolder, { recursive: true });
  let timer: NodeJS.Timeout | undefined;
  let burstStart: number | undefined;
  const report = (error: unknown): void => {
    if (!project.isGone) onError(error);
  };
  const look = (): void => {
    burstStart = undefined;
    library.notice().catch(report);
  };
  const onChange = (error: Error | null): void => {
    if (error) report(error);
    burstStart ??= Date.now();
    if (Date.now() - burstStart > LONGEST_BURST_MS) return;
    clearTimeout(timer);
    timer = setTimeout(look, SETTLE_MS);
  };

  let subscription: AsyncSubscription | undefined;
  let watched: string | undefined;
  let wasGone = false;
  const unsubscribe = async (): Promise<void> => {
    await subscription?.unsubscribe().catch(() => undefined);
    subscription = undefined;
  };
  const follow = async (): Promise<void> => {
    const facts = await stat(project.assetsFolder).catch(() => undefined);
    if (project.isGone !== wasGone) {
      wasGone = !wasGone;
      onGone?.(wasGone);
    }
    const identity = facts ? `${facts.dev} ${facts.ino} ${facts.birthtimeMs}` : "";
    if (identity === watched) return;
    const isFirst = watched === undefined;
    watched = identity;
    await unsubscribe();
    if (facts) subscription = await watcher.subscribe(project.assetsFolder, onChange);
    if (!isFirst) look();
  };
  await follow();
  const turns = new Lanes(1);
  const polling = setInterval(() => turns.run(follow).catch(report), PRESENCE_MS).unref();
  const stopReporting = library.failed.on(report);
  library.isWatched = true;
  return async () => {
    clearInterval(polling);
    await turns.run(unsubscribe);
    clearTimeout(timer);
    stopReporting();
    await library.close().catch(report);
  };
}
