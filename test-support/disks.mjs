// Real faults of the file system, for one process that a test starts. They need Linux's user namespaces.

import { spawnSync } from "node:child_process";

export const hasNamespaces = spawnSync("unshare", ["-Urm", "true"]).status === 0;

/** Put before a command, it gives that command a private copy of `folder` on a disk of its own, mounted by `options`. */
export function onOwnDisk(folder, options) {
  const script = `cd "$0" && mount -t tmpfs none "$0" && cp -a . "$0" && cd / && mount -o remount,${options} none "$0" && exec "$@"`;
  return ["unshare", "-Urm", "sh", "-c", script, folder];
}

/** The path by which others reach a folder as that process sees it. */
export function asSeenBy({ pid }, folder) {
  return `/proc/${pid}/root${folder}`;
}
