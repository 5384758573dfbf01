// Turns a program's objects into the one vertex and one fragment shader that WebGL takes. It uses no parser, because it
// stands between a keystroke and the screen.

import { OUTPUT } from "./glsl/output.ts";
import { DEFAULT_VERTEX } from "./includes.ts";
import { SKINNING } from "./skinning.ts";
import { gatherLines, type ReadShader, type SourceLine } from "./source.ts";
import type { Uniform } from "./uniform.ts";

/** The paths of a program's objects. */
export interface ProgramObjects {
  vertex: readonly string[];
  fragment: readonly string[];
}

export interface LinkedStage {
  code: string;
  /** From line `start` of the code on, the lines are those of `path` from `line` on. */
  spans: [start: number, path: string, line: number][];
}

export interface LinkedStages {
  vertex: LinkedStage;
  fragment: LinkedStage;
}

/** The `data` of a program's entry. */
export interface LinkedProgram extends LinkedStages {
  uniforms: Uniform[];
}

/** The uniforms that the engine supplies. Any number of objects may declare one. */
export const ENGINE_UNIFORMS: Readonly<Record<string, string>> = {
  modelMatrix: "mat4",
  viewMatrix: "mat4",
  projectionMatrix: "mat4",
  cameraPosition: "vec3",
  time: "float",
  resolution: "vec2",
};

export const UNIFORM_DECLARATION = /\buniform\s+(?:(?:low|medium|high)p\s+)?(\w+)([^;{}]*);/g;

/** Removes the engine's uniforms from their declarations, keeping every line where it is. */
function takeEngineUniforms(code: string): { code: string; names: Set<string> } {
  const names = new Set<string>();
  const rest = code.replace(UNIFORM_DECLARATION, (whole, type: string, declarators: string) => {
    const all = declarators.split(",").map((declarator) => declarator.trim());
    const others = all.filter((name) => ENGINE_UNIFORMS[name] !== type);
    if (others.length === all.length) return whole;
    for (const name of all) if (ENGINE_UNIFORMS[name] === type) names.add(name);
    return (others.length > 0 ? `uniform ${type} ${others.join(", ")};` : "") + whole.replace(/[^\n]/g, "");
  });
  return { code: rest, names };
}

function spansOf(lines: readonly SourceLine[]): LinkedStage["spans"] {
  const follows = (a: SourceLine | undefined, b: SourceLine): boolean => a?.path === b.path && a.line + 1 === b.line;
  return lines.flatMap((line, index): LinkedStage["spans"] =>
    follows(lines[index - 1], line) ? [] : [[index + 1, line.path, line.line]],
  );
}

/** The true file and line of a line number from the driver. */
export function locate({ spans }: LinkedStage, codeLine: number): { path: string; line: number } | undefined {
  const span = spans.findLast(([start]) => start <= codeLine);
  return span && { path: span[1], line: span[2] + codeLine - span[0] };
}

function prepare(paths: readonly string[], read: ReadShader): LinkedStage & { usesModelMatrix: boolean } {
  const lines = gatherLines(paths, read);
  const { code, names } = takeEngineUniforms(lines.map((line) => line.code).join("\n"));
  const usesModelMatrix = names.delete("modelMatrix");
  const declarations = [...names].map((name) => `uniform ${ENGINE_UNIFORMS[name]} ${name};`).join(" ");
  // The closing #line keeps an error such as a missing brace on the author's last line.
  const body = `#define main userMain\n#line 1\n${code}\n#undef main\n#line ${lines.length}\n`;
  return { code: `${declarations}\n${body}`, spans: spansOf(lines), usesModelMatrix };
}

const PRECISION = "precision highp float; precision highp int;\n";

/**
 * The renderer compiles the result once per kind of pass, by defining `DIORAMA_DEPTH`, `DIORAMA_ID` or neither, so
 * shadows and picking see the author's own displacement and `discard`.
 */
export function link(objects: ProgramObjects, read: ReadShader): LinkedStages {
  const vertex = prepare(objects.vertex.length > 0 ? objects.vertex : [DEFAULT_VERTEX], read);
  const fragment = prepare(objects.fragment, read);
  const output = /\bout\s+(?:\w+\s+)?vec4\s+(\w+)\s*;/.exec(fragment.code)?.[1] ?? "fragColor";
  const ifDiscards = /\bdiscard\b/.test(fragment.code) ? "userMain();" : "";
  const modelMatrixOut = fragment.usesModelMatrix ? "flat out " : "";

  // A vertex stage that knows nothing of skins gets them through its model matrix.
  const skins = /\b(skinMatrix|joints|weights|morphed)\b/.test(vertex.code) ? undefined : SKINNING;

  // An affine matrix has a spare row, which carries the entity's slot and the start of its pose. A negative slot
  // marks the triangle that fills the screen.
  const vertexCode = `${PRECISION}in mat4 instanceMatrix; ${modelMatrixOut}mat4 modelMatrix;
#ifdef DIORAMA_ID
flat out highp int dioramaSlot;
#endif
${vertex.code}${skins ?? ""}
void main() { modelMatrix = instanceMatrix; modelMatrix[0][3] = modelMatrix[1][3] = 0.0; gl_PointSize = 3.0;
${skins ? "modelMatrix *= skinMatrix();" : ""}
#ifdef DIORAMA_ID
dioramaSlot = int(instanceMatrix[0][3]);
#endif
userMain();
if (instanceMatrix[0][3] < 0.0) gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1); }`;

  const fragmentCode = `${PRECISION}${fragment.usesModelMatrix ? "flat in mat4 modelMatrix;" : ""}
#ifdef DIORAMA_ID
flat in highp int dioramaSlot;
#endif
${OUTPUT}
${fragment.code}void main() {
#if defined(DIORAMA_DEPTH)
${ifDiscards} ${output} = vec4(1.0);
#elif defined(DIORAMA_ID)
${ifDiscards} ${output} = vec4(dioramaSlot & 255, (dioramaSlot >> 8) & 255, dioramaSlot >> 16, 255) / 255.0;
#else
userMain(); ${output} = dioramaEncode(${output});
#endif
}`;
  return { vertex: { code: vertexCode, spans: vertex.spans }, fragment: { code: fragmentCode, spans: fragment.spans } };
}
