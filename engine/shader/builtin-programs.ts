// A build replaces this module with its results (src-main/build/programs-plugin.ts). So a game holds no linker, and of
// these programs only those that its code imports or its materials name.

import * as screens from "./glsl/screens.ts";
import * as surfaces from "./glsl/surfaces.ts";
import { type LinkedProgram, link } from "./link.ts";

/** Gives the same object each time. */
export type BuiltinProgram = () => LinkedProgram;

/** The uniforms are given as a table and declared from it, so that nothing needs the parser. */
function builtIn({ uniforms, vertex, fragment }: surfaces.BuiltinSource): BuiltinProgram {
  const declarations = uniforms.map(({ type, name }) => `uniform ${type} ${name};`);
  const flags = uniforms.map(({ name }) => `dioramaHas_${name}`).filter((flag) => fragment.includes(`${flag})`));
  if (flags.length > 0) {
    const constants = flags.map((flag) => `${flag} = false`);
    declarations.push(`\n#ifdef DIORAMA_UNTEXTURED\nconst bool ${constants};\n#else\nuniform bool ${flags};\n#endif\n`);
  }
  const texts: Record<string, string | undefined> = {
    "builtin.vert": vertex,
    "builtin.frag": `out vec4 fragColor;${declarations.join("")}${fragment}`,
  };
  const objects = { vertex: vertex ? ["builtin.vert"] : [], fragment: ["builtin.frag"] };
  let program: LinkedProgram | undefined;
  return () => {
    program ??= { ...link(objects, (path) => texts[path]), uniforms };
    return program;
  };
}

export const blinnPhongProgram = builtIn(surfaces.blinnPhong);
export const gradientSkyProgram = builtIn(screens.gradientSky);
export const imageSkyProgram = builtIn(screens.imageSky);
export const skyBlurProgram = builtIn(screens.skyBlur);
export const bloomPickProgram = builtIn(screens.bloomPick);
export const bloomBlurProgram = builtIn(screens.bloomBlur);
export const gradeProgram = builtIn(screens.grade);
export const smoothEdgesProgram = builtIn(screens.smoothEdges);

export const DEFAULT_PROGRAM = "builtin/blinn-phong";

/** Those that a material can name. In a build this is empty, and the manifest has the ones in use. */
export const BUILTIN_PROGRAMS: Readonly<Record<string, BuiltinProgram>> = {
  [DEFAULT_PROGRAM]: blinnPhongProgram,
  "builtin/pbr": builtIn(surfaces.pbr),
  "builtin/unlit": builtIn(surfaces.unlit),
};
