import { spawnSync } from "node:child_process";
import { CLI } from "../../test-support/projects.mjs";

const HOOK = new URL("usage-hook.mjs", import.meta.url).href;
/** Linux counts a parent's memory in its child's peak, so a small process stands between. */
const LAUNCH = `process.exitCode = require("node:child_process")
  .spawnSync(process.execPath, process.argv.slice(1), { stdio: [0, 1, 2, 3] }).status ?? 1`;

/** Runs Node, and returns its processor time in seconds, over all threads, and its peak memory in MB. */
export function measureNode(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe", "pipe"] };
  const { status, output } = spawnSync(process.execPath, ["--eval", LAUNCH, "--", "--import", HOOK, ...args], options);
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${output[1]}${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1000 };
}

export function measureCommand(...args) {
  return measureNode(CLI, ...args);
}
