import type { WebGLRenderer } from "three";
import { type Problem, toProblem } from "../../engine/core/problem.ts";
import { Signal } from "../../engine/core/signal.ts";
import { createGl } from "../../engine/render/create-gl.ts";
import { CompileError, createProgramLoader } from "../../engine/render/gpu-program.ts";
import type { LinkedProgram } from "../../engine/shader/link.ts";

let gl: WebGLRenderer | undefined;

/** The context that checks programs. The shader preview draws with it too, so the two share each compile. */
export function workbenchGl(): WebGLRenderer {
  gl ??= createGl(document.createElement("canvas"));
  return gl;
}

/** What the driver has against a program. `path` takes the blame for what has no line. */
export async function compileOnDriver(data: LinkedProgram, path: string): Promise<readonly Problem[]> {
  try {
    const loader = createProgramLoader(workbenchGl(), new Signal());
    const program = await loader.load({ id: path, path, kind: "program", data }, () => Promise.reject());
    program.dispose();
    return [];
  } catch (error) {
    return error instanceof CompileError ? error.problems : [toProblem(error, path)];
  }
}
