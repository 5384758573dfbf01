import type { WebGLRenderer } from "three";
import { type Problem, toProblem } from "../../engine/core/problem.ts";
import { Signal } from "../../engine/core/signal.ts";
import { createGl } from "../../engine/render/create-gl.ts";
import { CompileError, createProgramLoader } from "../../engine/render/gpu-program.ts";
import { adviceOn } from "../../engine/shader/advice.ts";
import { type LinkedProgram, locate } from "../../engine/shader/link.ts";
import { functionsIn } from "../../engine/shader/stage.ts";

let gl: WebGLRenderer | undefined;

/** The context that checks programs. The shader preview draws with it too, so the two share each compile. */
export function workbenchGl(): WebGLRenderer {
  gl ??= createGl(document.createElement("canvas"));
  return gl;
}

/** The driver gives no line when the stages disagree, but it does name the varying. */
function placeOfVarying({ fragment }: LinkedProgram, message: string): { path: string; line: number } | undefined {
  const name = /varying '?(\w+)/.exec(message)?.[1];
  const lines = fragment.code.slice(fragment.code.indexOf("#line 1\n")).split("\n");
  const declaration = new RegExp(`\\bin\\s.*\\b${name}\\b`);
  return name
    ? locate(
        fragment,
        lines.findIndex((line) => declaration.test(line)),
      )
    : undefined;
}

function explained(problem: Problem, program: LinkedProgram): Problem {
  const name = /^'(\w+)' : (?:undeclared|no matching|Illegal use)/.exec(problem.message)?.[1];
  const advice = name && !functionsIn(program.vertex.code + program.fragment.code).includes(name) && adviceOn(name);
  const message = advice ? `${problem.message}. ${advice}` : problem.message;
  return { ...problem, message, ...(!problem.line && placeOfVarying(program, message)) };
}

/** What the driver has against a program. `path` takes the blame for what has no line. */
export async function compileOnDriver(data: LinkedProgram, path: string): Promise<readonly Problem[]> {
  try {
    const loader = createProgramLoader(workbenchGl(), new Signal());
    const program = await loader.load({ id: path, path, kind: "program", data }, () => Promise.reject());
    program.dispose();
    return [];
  } catch (error) {
    if (!(error instanceof CompileError)) return [toProblem(error, path)];
    return error.problems.map((problem) => explained(problem, data));
  }
}
