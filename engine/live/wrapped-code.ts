// Play builds the project's code apart from the engine, so that it is quick to build again and can run many times.

import type { GameCode } from "../player/manifest.ts";
import type { CodeSource, ExposedModule } from "./project-code.ts";

/** By path under `engine/`. */
export type EngineModules = Readonly<Record<string, object>>;

/** What the bundler puts around the project's CommonJS output, and the function that this makes. */
export const WRAPPER = {
  before: 'document.currentScript.code = function (require, module, __expose, Date, performance) { "use strict";',
  after: "};",
};
export type WrappedCode = (
  require: (path: string) => object,
  module: { exports: { code?: GameCode } },
  expose: (module: ExposedModule) => void,
  date: DateConstructor,
  performance: Performance,
) => void;

export function sourceOf(
  code: WrappedCode,
  engine: EngineModules,
  clocks: [DateConstructor, Performance] = [Date, performance],
): CodeSource {
  const require = (path: string): object => {
    if (!engine[path]) throw new Error("The project needs a part of the engine that is not loaded. Play again.");
    return engine[path];
  };
  return (expose) => {
    const module: Parameters<WrappedCode>[1] = { exports: {} };
    code(require, module, expose, ...clocks);
    return module.exports.code as GameCode;
  };
}
