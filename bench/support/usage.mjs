import { spawnSync } from "node:child_process";
import { CLI } from "../../test-support/projects.mjs";

const HOOK = new URL("usage-hook.mjs", import.meta.url).href;

/** Runs Node, and returns its processor time in seconds, over all threads, and its peak memory in MB. */
export function measureNode(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe", "pipe"] };
  const { status, output } = spawnSync(process.execPath, ["--import", HOOK, ...args], options);
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${output[1]}${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1000 };
}

export function measureCommand(...args) {
  return measureNode(CLI, ...args);
}
