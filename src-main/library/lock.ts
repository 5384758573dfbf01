import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Project } from "../project/project.ts";

/** A lock that its holder has not touched for this long was left by a process that died. */
const STALE_MS = 10_000;
const RETRY_MS = 25;
const GIVE_UP_MS = 300_000;

/** Only one process at a time makes ids or moves files, so that an editor and a command never disagree. */
export async function withLock<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  const { lock } = await import("proper-lockfile");
  await mkdir(project.libraryFolder, { recursive: true });
  const release = await lock(join(project.libraryFolder, "identities"), {
    realpath: false,
    stale: STALE_MS,
    retries: { forever: true, retries: 1, minTimeout: RETRY_MS, maxRetryTime: GIVE_UP_MS },
    // Deleting library/ takes the lock with it, and must always be safe.
    onCompromised: () => undefined,
  });
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}
