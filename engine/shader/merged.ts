// Rewrites a linked program for drawing many meshes in one call. Each instance's matrix, and the uniforms that differ
// between instances, come from a texture: the table.
//
// The table starts with a texel for each draw: the texel of its first instance, and its mesh's first vertex. An instance
// is the three rows of its matrix, then a texel for each carried uniform.

import type { Uniform } from "./uniform.ts";

export const TABLE_WIDTH = 256;
export const MATRIX_TEXELS = 3;
/** Each takes one of the 15 outputs that a vertex stage can count on. */
const MOST_CARRIED = 6;

export interface Shaders {
  vertexShader: string;
  fragmentShader: string;
}

const DECLARATION = /\buniform\s+((?:(?:low|medium|high)p\s+)?\w+)\s+([^;{}]+);/g;

/** Gives the uniforms called `names` another declaration, and lists those that it found. */
function redeclare(
  code: string,
  names: readonly string[],
  declare: (type: string, name: string) => string,
): { code: string; found: Set<string> } {
  const found = new Set<string>();
  const rewritten = code.replace(DECLARATION, (_, type: string, list: string) =>
    list
      .split(",")
      .map((part) => part.trim())
      .map((name) => (names.includes(name) && found.add(name) ? declare(type, name) : `uniform ${type} ${name};`))
      .join(""),
  );
  return { code: rewritten, found };
}

/** Undefined if some uniform cannot be carried. */
export function mergedShaders(
  { vertexShader, fragmentShader }: Shaders,
  uniforms: readonly Uniform[],
  names: readonly string[],
): Shaders | undefined {
  const types = names.map((name) => uniforms.find((uniform) => uniform.name === name && !uniform.length)?.type ?? "");
  if (names.length > MOST_CARRIED || !types.every((type) => /^(float|vec\d)$/.test(type))) return undefined;
  const fragment = redeclare(fragmentShader, names, (type, name) => `flat in ${type} ${name};`);
  // One that a macro declares would go on being read as a uniform.
  if (names.some((name) => !fragment.found.has(name) && new RegExp(`\\b${name}\\b`).test(fragmentShader))) {
    return undefined;
  }
  const head = `mat4 instanceMatrix; int dioramaVertex;
uniform highp sampler2D dioramaTable; uniform int dioramaFirstDraw;
${names.map((name, at) => `flat out ${types[at]} ${name};`).join("")}
vec4 dioramaRow(int at) { return texelFetch(dioramaTable, ivec2(at & ${TABLE_WIDTH - 1}, at >> ${Math.log2(TABLE_WIDTH)}), 0); }
`;
  const read = `ivec2 dioramaDraw = ivec2(dioramaRow(dioramaFirstDraw + gl_DrawID));
dioramaVertex = gl_VertexID - dioramaDraw.y;
int dioramaAt = dioramaDraw.x + gl_InstanceID * ${MATRIX_TEXELS + names.length};
instanceMatrix = mat4(transpose(mat3x4(dioramaRow(dioramaAt), dioramaRow(dioramaAt + 1), dioramaRow(dioramaAt + 2))));
${names.map((name, at) => `${name} = ${types[at]}(dioramaRow(dioramaAt + ${MATRIX_TEXELS + at}));`).join("")}
`;
  const vertex = redeclare(vertexShader, names, () => "")
    .code.replace(/\bgl_VertexID\b/g, "dioramaVertex")
    .replace("in mat4 instanceMatrix;", head)
    .replace(/modelMatrix ?= ?instanceMatrix;/, `${read}$&`);
  return { vertexShader: `#extension GL_ANGLE_multi_draw : require\n${vertex}`, fragmentShader: fragment.code };
}
