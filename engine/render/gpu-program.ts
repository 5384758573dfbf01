import { BufferGeometry, Camera, GLSL3, Mesh, RawShaderMaterial, type WebGLRenderer } from "three";
import { FileError, type Problem } from "../core/problem.ts";
import type { Loader } from "../core/resources.ts";
import { type LinkedProgram, type LinkedStage, locate } from "../shader/link.ts";
import type { PassKind } from "./pass.ts";

const DEFINES: Record<PassKind, Record<string, string>> = {
  color: {},
  depth: { DIORAMA_DEPTH: "" },
  id: { DIORAMA_ID: "" },
};

/** The driver refused a program. */
export class CompileError extends FileError {
  constructor(readonly problems: readonly Problem[]) {
    super(problems[0].path, problems[0].message, problems[0].line);
  }
}

interface DriverProgram {
  program: WebGLProgram;
  vertexShader: WebGLShader;
  fragmentShader: WebGLShader;
}

function readLog(log: string | null, stage: LinkedStage, path: string): Problem[] {
  return [...(log ?? "").matchAll(/^ERROR: (?:-?\d+:(-?\d+): )?(.+)/gm)].map(([, line, message]) => ({
    severity: "error",
    path,
    ...locate(stage, Number(line)),
    message: message.trim(),
  }));
}

/** A program that the driver has accepted. */
export class GpuProgram {
  /** three frees a compiled program with its last material. These keep ours, so that new materials never recompile. */
  readonly #keepers = new Map<PassKind, RawShaderMaterial>();

  constructor(
    private readonly gl: WebGLRenderer,
    readonly linked: LinkedProgram,
    path: string,
  ) {
    const context = gl.getContext();
    const { currentProgram } = gl.properties.get(this.#keep("color")) as { currentProgram: DriverProgram };
    if (context.getProgramParameter(currentProgram.program, context.LINK_STATUS) || context.isContextLost()) return;
    const problems = [
      ...readLog(context.getShaderInfoLog(currentProgram.vertexShader), linked.vertex, path),
      ...readLog(context.getShaderInfoLog(currentProgram.fragmentShader), linked.fragment, path),
    ];
    const message = context.getProgramInfoLog(currentProgram.program)?.trim() || "The program does not link.";
    this.dispose();
    throw new CompileError(problems.length > 0 ? problems : [{ severity: "error", path, message }]);
  }

  createMaterial(kind: PassKind): RawShaderMaterial {
    this.#keep(kind);
    return this.#material(kind);
  }

  dispose(): void {
    for (const keeper of this.#keepers.values()) keeper.dispose();
  }

  #material(kind: PassKind): RawShaderMaterial {
    const { vertex, fragment } = this.linked;
    return new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: vertex.code,
      fragmentShader: fragment.code,
      defines: DEFINES[kind],
    });
  }

  #keep(kind: PassKind): RawShaderMaterial {
    let keeper = this.#keepers.get(kind);
    if (!keeper) {
      keeper = this.#material(kind);
      this.#keepers.set(kind, keeper);
      this.gl.compile(new Mesh(new BufferGeometry(), keeper), new Camera());
    }
    return keeper;
  }
}

export function createProgramLoader(gl: WebGLRenderer): Loader<GpuProgram> {
  return {
    kinds: ["program"],
    keepsLastGood: true,
    load({ data, path }) {
      if (!data) throw new Error("This program does not link.");
      return new GpuProgram(gl, data as LinkedProgram, path);
    },
    free: (program) => program.dispose(),
  };
}
