import { run } from "./shell.mjs";

run("node scripts/build.mjs");
process.argv.splice(2, 0, "edit");
await import("../dist/main/cli.js");
