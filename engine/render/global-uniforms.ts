import type { Feature } from "../core/game.ts";
import type { Plain } from "../core/values.ts";

/** Values for every program that has a uniform of that name, unless its material or entity gives one. */
export const GlobalUniforms: Feature<Plain> = (game) => game.state.track("global uniforms", {});
