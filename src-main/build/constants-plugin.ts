import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import { isInside } from "../project/files.ts";
import { ENGINE_FOLDER } from "../project/installation.ts";

const WHOLE_CONSTANT = /^(export )?const ([A-Z][A-Z_\d]*) = (-?\d+);$/gm;

/**
 * Has the engine's whole-number constants written in where they are used. A bundle turns them into variables, which
 * makes loops over typed arrays far slower, and esbuild inlines only those of a module with no imports. So each moves
 * to such a module.
 */
export function constantsPlugin(): Plugin {
  return {
    name: "constants",
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!isInside(ENGINE_FOLDER, path)) return undefined;
        const contents = readFileSync(path, "utf8").replace(
          WHOLE_CONSTANT,
          (_line, isExported, name, value) =>
            `import { value as ${name} } from "data:text/javascript,export const value = ${value}";${isExported ? ` export { ${name} };` : ""}`,
        );
        return { contents, loader: "ts" };
      });
    },
  };
}
