// The editor in a browser tab, with hot reload for the page. Start it again after changing src-main/.

import { join } from "node:path";
import { root, run } from "./shell.mjs";

run("node scripts/build.mjs main");
const { createServer } = await import("vite");
const { startEditor } = await import("../dist/main/server.js");
const vite = await createServer({ configFile: join(root, "vite.config.ts"), server: { middlewareMode: true } });
const { address } = await startEditor({ folder: process.argv[2], servePage: vite.middlewares });
console.log(address);
