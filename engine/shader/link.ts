// Turns a program's objects into the one vertex and one fragment shader that WebGL takes. It uses no parser, because it
// stands between a keystroke and the screen.

import { ENGINE_UNIFORMS, mergeDeclarations } from "./declarations.ts";
import { OUTPUT } from "./glsl/output.ts";
import { PRECISION } from "./glsl/quads.ts";
import { SKINNING } from "./skinning.ts";
import { joinCode, type ReadShader, type SourceLine } from "./source.ts";
import { type ProgramObjects, stageLines } from "./stage.ts";
import type { Uniform } from "./uniform.ts";

export type { ProgramObjects };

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

/** Code that a tool puts around a program's own: before each stage's source, and after its `main` has run. */
export interface Additions {
  vertexHead?: string;
  vertexTail?: string;
  fragmentHead?: string;
  fragmentTail?: string;
  /** An expression that is written as it is, in place of the program's colour. */
  color?: string;
}

/** These follow from each instance's matrix. */
const DERIVED: Readonly<Record<string, string>> = {
  modelViewMatrix: "(viewMatrix * modelMatrix)",
  normalMatrix: "transpose(inverse(mat3(viewMatrix * modelMatrix)))",
};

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

function prepare(source: readonly SourceLine[]): LinkedStage & { usesModelMatrix: boolean } {
  const { lines, engineNames: names } = mergeDeclarations(source);
  if ([...names].some((name) => DERIVED[name])) names.add("modelMatrix").add("viewMatrix");
  const usesModelMatrix = names.delete("modelMatrix");
  const declare = (name: string): string =>
    DERIVED[name] ? `\n#define ${name} ${DERIVED[name]}\n` : `uniform ${ENGINE_UNIFORMS[name]} ${name};`;
  const declarations = [...names].map(declare).join(" ");
  // The closing #line keeps an error such as a missing brace on the author's last line.
  const body = `#define main userMain\n#line 1\n${joinCode(lines)}\n#undef main\n#line ${lines.length}\n`;
  return { code: `${declarations}\n${body}`, spans: spansOf(lines), usesModelMatrix };
}

/**
 * The renderer compiles the result once per kind of pass, by defining `DIORAMA_DEPTH`, `DIORAMA_ID` or neither, so
 * shadows and picking see the author's own displacement and `discard`.
 */
export function link(objects: ProgramObjects, read: ReadShader, additions: Additions = {}): LinkedStages {
  const vertex = prepare(stageLines(objects, "vertex", read));
  const fragment = prepare(stageLines(objects, "fragment", read));
  const output = /\bout\s+(?:\w+\s+)?vec4\s+(\w+)\s*;/.exec(fragment.code)?.[1] ?? "fragColor";
  const { vertexHead = "", vertexTail = "", fragmentHead = "", fragmentTail = "" } = additions;
  const { color = `dioramaEncode(${output})` } = additions;
  const ifDiscards = /\bdiscard\b/.test(fragment.code) ? "userMain();" : "";
  const modelMatrixOut = fragment.usesModelMatrix ? "flat out " : "";

  // A vertex stage that knows nothing of skins gets them through its model matrix.
  const needsSkins =
    /\bmodelMatrix\b/.test(vertex.code) && !/\b(skinMatrix|joints|weights|morphed)\b/.test(vertex.code);
  const skins = needsSkins ? SKINNING.replace(/\/\/.*/g, "") : "";

  // An affine matrix has a spare row, which carries the entity's slot and the start of its pose. A negative slot
  // marks the triangle that fills the screen.
  const vertexCode = `${PRECISION}in mat4 instanceMatrix; ${modelMatrixOut}mat4 modelMatrix;
#ifdef DIORAMA_ID
flat out highp int dioramaSlot;
#endif
${vertexHead}${vertex.code}${skins}
void main() { modelMatrix = instanceMatrix; modelMatrix[0][3] = modelMatrix[1][3] = 0.0; gl_PointSize = 3.0;
${skins && "modelMatrix *= skinMatrix();"}
#ifdef DIORAMA_ID
dioramaSlot = int(instanceMatrix[0][3]);
#endif
userMain();${vertexTail}
if (instanceMatrix[0][3] < 0.0) gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1); }`;

  const fragmentCode = `${PRECISION}${fragment.usesModelMatrix ? "flat in mat4 modelMatrix;" : ""}
#ifdef DIORAMA_ID
flat in highp int dioramaSlot;
#endif
${OUTPUT}
${fragmentHead}${fragment.code}void main() {
#if defined(DIORAMA_DEPTH)
${ifDiscards} ${output} = vec4(1.0);
#elif defined(DIORAMA_ID)
${ifDiscards} ${output} = vec4(dioramaSlot & 255, (dioramaSlot >> 8) & 255, dioramaSlot >> 16, 255) / 255.0;
#else
userMain();${fragmentTail} ${output} = ${color};
#endif
}`;
  return { vertex: { code: vertexCode, spans: vertex.spans }, fragment: { code: fragmentCode, spans: fragment.spans } };
}
