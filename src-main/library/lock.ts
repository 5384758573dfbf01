import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Project } from "../project/project.ts";

/** A lock that its holder has not touched for this long was left by a process that died. */
const STALE_MS = 10_000;
const RETRY_MS = 25;

async function take(project: Project): Promise<() => Promise<void>> {
  const { libraryFolder } = project;
  const { lock } = await import("proper-lockfile");
  // Deleting library/ takes the lock with it, and must always be safe.
  const options = { realpath: false, stale: STALE_MS, onCompromised: () => undefined };
  // The package's own retries would go on after any error, a read-only folder's too.
  for (;;) {
    project.refuseIfGone();
    await mkdir(libraryFolder, { recursive: true });
    try {
      return await lock(join(libraryFolder, "identities"), options);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    await setTimeout(RETRY_MS);
  }
}

/** Only one process at a time makes ids or moves files, so that an editor and a command never disagree. */
export async function withLock<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  const release = await take(project);
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}
