import { join } from "node:path";
import type { Plugin } from "esbuild";
import * as programs from "../../engine/shader/builtin-programs.ts";
import type { LinkedProgram, LinkedStage } from "../../engine/shader/link.ts";
import { ENGINE_FOLDER } from "../project/installation.ts";

/** Nobody reads a built-in program's line numbers or tooltips in a game. */
export function compact({ vertex, fragment, uniforms }: LinkedProgram): LinkedProgram {
  const squeeze = (line: string): string =>
    line.startsWith("#") ? `\n${line}\n` : `${line.replace(/ ?([(){},;=*?:<>]) ?/g, "$1")} `.replace(/([;{}]) $/, "$1");
  const stage = ({ code }: LinkedStage): LinkedStage => ({
    code: code
      .split("\n")
      .map((line) => line.replace(/\/\/.*/, "").trim())
      .filter(Boolean)
      .map(squeeze)
      .join(""),
    spans: [],
  });
  return {
    vertex: stage(vertex),
    fragment: stage(fragment),
    uniforms: uniforms.map(({ help: _help, range: _range, ...uniform }) => uniform),
  };
}

/** Links the engine's own programs while building. esbuild then drops those that the game's code does not import. */
export function programsPlugin(): Plugin {
  const contents = Object.entries(programs).map(([name, value]) =>
    typeof value === "function"
      ? `const ${name}Data = ${JSON.stringify(compact(value()))}; export const ${name} = () => ${name}Data;`
      : `export const ${name} = ${typeof value === "string" ? JSON.stringify(value) : "{}"};`,
  );
  return {
    name: "programs",
    setup(build) {
      build.onLoad({ filter: /builtin-programs\.ts$/ }, ({ path }) =>
        path === join(ENGINE_FOLDER, "shader", "builtin-programs.ts") ? { contents: contents.join("\n") } : undefined,
      );
    },
  };
}
