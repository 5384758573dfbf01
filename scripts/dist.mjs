// Makes this system's installers in release/. Arguments go to electron-builder.

import { run } from "./shell.mjs";

run("node scripts/build.mjs");
process.argv.push("--publish=never");
await import("electron-builder/cli.js");
