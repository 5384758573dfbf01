import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

/** What three puts before a `ShaderMaterial`, and what its conversion of a panorama to a cube includes. */
const KEPT = ["common", "begin_vertex", "project_vertex", "colorspace_pars_fragment", "tonemapping_pars_fragment"];

/**
 * Empties the shaders of three's stock materials, a seventh of its size. Its renderer refers to them all, so no bundler
 * can drop them, and the engine draws with raw shader materials alone.
 */
export function threePlugin(): Plugin {
  return {
    name: "three",
    setup(build) {
      build.onLoad({ filter: /[\\/]three\.module\.js$/ }, async ({ path }) => ({
        contents: (await readFile(path, "utf8")).replace(
          /^(?:var (\w+)|const ((?:vertex|fragment)(?:\$\w+)?)) = ".*";$/gm,
          (whole, chunk, shader) => (KEPT.includes(chunk) ? whole : `const ${chunk ?? shader} = "";`),
        ),
      }));
    },
  };
}
