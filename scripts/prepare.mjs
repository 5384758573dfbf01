// npm runs this after installing into a checkout, before packing it, and when Diorama is installed from a git URL.

import { markInstalled, run } from "./shell.mjs";

// Our own scripts install too, and build what they need afterwards.
if (!process.env.DIORAMA_INSTALLING) {
  if (process.env.npm_command !== "pack" && process.env.npm_command !== "publish") markInstalled();
  run("node scripts/build.mjs");
}
