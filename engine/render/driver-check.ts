import type { WebGLRenderer } from "three";
import { type Problem, toProblem } from "../core/problem.ts";
import { Signal } from "../core/signal.ts";
import { adviceOn } from "../shader/advice.ts";
import { type LinkedProgram, locate } from "../shader/link.ts";
import { functionsIn } from "../shader/stage.ts";
import { CompileError, createProgramLoader } from "./gpu-program.ts";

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
export async function problemsOnDriver(
  gl: WebGLRenderer,
  data: LinkedProgram,
  path: string,
): Promise<readonly Problem[]> {
  try {
    const loader = createProgramLoader(gl, new Signal());
    const program = await loader.load({ id: path, path, kind: "program", data }, () => Promise.reject());
    program.dispose();
    return [];
  } catch (error) {
    if (!(error instanceof CompileError)) return [toProblem(error, path)];
    return error.problems.map((problem) => explained(problem, data));
  }
}
