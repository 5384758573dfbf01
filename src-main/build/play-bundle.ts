// Play's build is an export's in two pieces: the engine, which is built once, and the project's code.

import { randomUUID } from "node:crypto";
import { build, type Plugin } from "esbuild";
import { ENGINE_FOLDER } from "../project/installation.ts";
import { constantsPlugin } from "./constants-plugin.ts";
import { programsPlugin } from "./programs-plugin.ts";
import { ENTRY_POINTS } from "./project-plugin.ts";
import { threePlugin } from "./three-plugin.ts";

export interface PlayEngine {
  /** Names this code, which lets a browser cache it. */
  key: string;
  code: string;
}

const ALWAYS = [...Object.values(ENTRY_POINTS), "components.ts", "features.ts", "core/math.ts"];

/** Leaves out of the project's code what its entry point imports from the engine, and notes it in `needed`. */
export function withoutEnginePlugin(needed: Set<string>): Plugin {
  return {
    name: "without engine",
    setup(build) {
      build.onResolve({ filter: /^\.\// }, ({ path, resolveDir }) => {
        if (resolveDir !== ENGINE_FOLDER) return undefined;
        needed.add(path.slice(2));
        return { path: path.slice(2), external: true };
      });
    },
  };
}

const engines = new Map<string, Promise<PlayEngine>>();

async function bundleEngine(paths: readonly string[]): Promise<PlayEngine> {
  const contents = [
    'import { startLive } from "./player/live.ts";',
    ...paths.map((path, at) => `import * as module${at} from "./${path}";`),
    `startLive({ ${paths.map((path, at) => `"${path}": module${at}`)} });`,
  ];
  const { outputFiles } = await build({
    stdin: { contents: contents.join("\n"), resolveDir: ENGINE_FOLDER },
    write: false,
    bundle: true,
    format: "iife",
    target: "es2022",
    minifyWhitespace: true,
    minifySyntax: true,
    tsconfigRaw: {},
    logLevel: "silent",
    plugins: [threePlugin(), programsPlugin(), constantsPlugin()],
  });
  return { key: randomUUID(), code: outputFiles[0].text };
}

/** All that scripts may import, and the other modules under `engine/` that are `needed`. */
export function playEngineWith(needed: readonly string[]): Promise<PlayEngine> {
  const paths = [...new Set([...ALWAYS, ...needed])].sort();
  const engine = engines.get(paths.join()) ?? bundleEngine(paths);
  engines.set(paths.join(), engine);
  engine.catch(() => engines.delete(paths.join()));
  return engine;
}
