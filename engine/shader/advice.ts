import { ENGINE_INPUTS } from "./glsl/language.ts";
import { ENGINE_INCLUDES } from "./includes.ts";
import { functionsIn } from "./stage.ts";

/** What took the place of GLSL ES 1.00's names. */
const RENAMED = new Map([
  ["attribute", '"in"'],
  ["varying", '"out" and "in"'],
  ["texture2D", "texture"],
  ["textureCube", "texture"],
  ["gl_FragColor", 'an output of your own, such as "out vec4 fragColor;",'],
]);

/** The way out when a name is unknown, if the engine or the language has it. Otherwise empty. */
export function adviceOn(name: string): string {
  if (RENAMED.has(name)) return `GLSL ES 3.00 has ${RENAMED.get(name)} instead.`;
  const declaration = new RegExp(`^\\w+ \\w+ ${name};`, "m").exec(Object.values(ENGINE_INPUTS).join(""))?.[0];
  const include = Object.keys(ENGINE_INCLUDES).find((path) => functionsIn(ENGINE_INCLUDES[path]).includes(name));
  const line = declaration ?? (name !== "main" && include && `#include ${include}`);
  return line ? `Add "${line}".` : "";
}
