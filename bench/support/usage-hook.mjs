// Loaded ahead of the command by `measureCommand`, to which it reports on a fourth stream.

import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));
