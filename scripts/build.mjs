// Builds dist/: the main process, the engine as a package, and the editor's page. `main` builds only the first.

import { chmod, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { joinDeclarations } from "./declarations.mjs";
import { installPackages, root, run } from "./shell.mjs";

installPackages();

const { build } = await import("esbuild");
const { dependencies } = JSON.parse(await readFile(join(root, "package.json"), "utf8"));
const outdir = join(root, "dist", "main");
await rm(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    cli: "src-main/cli/main.ts",
    desktop: "src-main/desktop/main.ts",
    "game-app": "src-main/desktop/game-app.ts",
    "import-worker": "src-main/library/import-worker.ts",
    "test-file": "src-main/testing/test-file.ts",
    "simulation-process": "src-main/mcp/simulation-process.ts",
    server: "src-main/server/server.ts",
  },
  outdir,
  bundle: true,
  splitting: true,
  // stdlib is hundreds of tiny files, which every command and import thread would otherwise load one by one.
  external: ["electron", ...Object.keys(dependencies).filter((name) => !name.startsWith("@stdlib/"))],
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
await chmod(join(outdir, "cli.js"), 0o755);

if (process.argv[2] !== "main") {
  await rm(join(root, "dist", "engine"), { recursive: true, force: true });
  run("node dist/main/cli.js schemas dist");
  run("tsc --project tsconfig.engine.json");
  joinDeclarations();
  const vite = await import("vite");
  await vite.build({ configFile: join(root, "vite.config.ts"), logLevel: "warn" });
}
