import type { WebGLRenderer } from "three";
import { type Problem, toProblem } from "../../engine/core/problem.ts";
import { createGl } from "../../engine/render/create-gl.ts";
import { problemsOnDriver } from "../../engine/render/driver-check.ts";
import type { LinkedProgram } from "../../engine/shader/link.ts";

let gl: WebGLRenderer | undefined;

/** The context that checks programs. The shader preview draws with it too, so the two share each compile. */
export function workbenchGl(): WebGLRenderer {
  gl ??= createGl(document.createElement("canvas"));
  return gl;
}

export async function compileOnDriver(data: LinkedProgram, path: string): Promise<readonly Problem[]> {
  try {
    return await problemsOnDriver(workbenchGl(), data, path);
  } catch (error) {
    return [toProblem(error, path)];
  }
}
