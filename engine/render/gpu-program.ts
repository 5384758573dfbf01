import { BufferGeometry, Camera, GLSL3, Mesh, RawShaderMaterial, type WebGLRenderer } from "three";
import { FileError, type Problem } from "../core/problem.ts";
import type { Loader } from "../core/resources.ts";
import type { Signal, Stop } from "../core/signal.ts";
import { type LinkedProgram, type LinkedStage, locate } from "../shader/link.ts";
import { mergedShaders, type Shaders } from "../shader/merged.ts";
import type { PassKind } from "./pass.ts";

/** Each word is a define, as `depth` is `DIORAMA_DEPTH`. A merged one ends with a bar and the uniforms that it carries. */
export type Variant = `${PassKind}${string}`;

/** With this, programs that have the same vertex stage share one compile for shadows, and so do a program's edits. */
const SOLID = "out lowp vec4 color; void main() { color = vec4(1); }";

/** In the order of their GL type constants. */
const OBLONG_MATRICES = ["2x3", "2x4", "3x2", "3x4", "4x2", "4x3"] as const;

let programCount = 0;

/** The driver refused a program. */
export class CompileError extends FileError {
  constructor(readonly problems: readonly Problem[]) {
    super(problems[0].path, problems[0].message, problems[0].line);
  }
}

export interface DriverUniform {
  id: string;
  type?: number;
  addr: WebGLUniformLocation;
  seq?: DriverUniform[];
  setValue?(context: WebGL2RenderingContext, value: number[]): void;
}

export interface DriverProgram {
  /** Undefined once three has freed it. */
  program: WebGLProgram;
  vertexShader: WebGLShader;
  fragmentShader: WebGLShader;
  isReady(): boolean;
  getUniforms(): DriverUniform & { map: Partial<Record<string, DriverUniform>> };
  getAttributes(): Record<string, { location: number }>;
}

/** three has no setters for matrices that are not square. */
function addMatrixSetters(uniform: DriverUniform): void {
  const shape = OBLONG_MATRICES[(uniform.type ?? 0) - WebGL2RenderingContext.FLOAT_MAT2x3];
  if (shape) uniform.setValue = (context, value) => context[`uniformMatrix${shape}fv`](uniform.addr, false, value);
  uniform.seq?.forEach(addMatrixSetters);
}

function readLog(log: string | null, stage: LinkedStage, path: string): Problem[] {
  const errors = [...(log ?? "").matchAll(/^ERROR: (?:-?\d+:(-?\d+): )?(.+)/gm)];
  // A line's later errors mostly follow from its first.
  return errors
    .filter(([, line], at) => !at || line !== errors[at - 1][1])
    .map(([, line, message]) => ({
      severity: "error",
      path,
      ...locate(stage, Number(line)),
      message: message.trim().replaceAll("userMain", "main"),
    }));
}

/** A program on the driver. Making one starts the compile, and does not wait for it. */
export class GpuProgram {
  readonly id = ++programCount;
  /** three frees a compiled program with its last material. These keep ours, so that new materials never recompile. */
  readonly #keepers = new Map<Variant, RawShaderMaterial>();
  readonly #stop: Stop;

  constructor(
    private readonly gl: WebGLRenderer,
    readonly linked: LinkedProgram,
    contextRestored: Signal,
  ) {
    this.compile("color");
    this.#stop = contextRestored.on(() => {
      for (const kind of this.#keepers.keys()) this.compile(kind);
    });
  }

  /** Starts compiling for a kind of pass, unless that has been done. */
  compile(kind: Variant): DriverProgram {
    const keeper = this.#keepers.get(kind) ?? this.#material(kind);
    this.#keepers.set(kind, keeper);
    const state = this.gl.properties.get(keeper) as { currentProgram: DriverProgram };
    if (!state.currentProgram) {
      this.gl.compile(new Mesh(new BufferGeometry(), keeper), new Camera());
      // Otherwise the driver would not hear of it until something waits.
      this.gl.getContext().flush();
    }
    return state.currentProgram;
  }

  has(kind: Variant): boolean {
    return this.#keepers.has(kind);
  }

  /** Whether the driver is done with all that it was given. Without parallel compiling, it always says so. */
  get isReady(): boolean {
    return [...this.#keepers.keys()].every((kind) => this.compile(kind).isReady());
  }

  canMerge(kind: Variant): boolean {
    return this.has(kind) || this.#shadersOf(kind) !== undefined;
  }

  /** Waits for the driver. */
  links(kind: Variant): boolean {
    const context = this.gl.getContext();
    return context.getProgramParameter(this.compile(kind).program, context.LINK_STATUS);
  }

  /** Waits for the driver. If it refuses, this is disposed and throws a `CompileError` that falls back on `path`. */
  check(path: string): this {
    const context = this.gl.getContext();
    const { program, vertexShader, fragmentShader } = this.compile("color");
    if (this.links("color") || context.isContextLost()) return this;
    const problems = [
      ...readLog(context.getShaderInfoLog(vertexShader), this.linked.vertex, path),
      ...readLog(context.getShaderInfoLog(fragmentShader), this.linked.fragment, path),
    ];
    const message = context.getProgramInfoLog(program)?.trim() || "The program does not link.";
    this.dispose();
    throw new CompileError(problems.length > 0 ? problems : [{ severity: "error", path, message }]);
  }

  createMaterial(kind: Variant): RawShaderMaterial {
    const compiled = this.compile(kind);
    if (this.linked.uniforms.some(({ type }) => /^mat\dx/.test(type))) addMatrixSetters(compiled.getUniforms());
    return this.#material(kind);
  }

  dispose(): void {
    this.#stop();
    for (const keeper of this.#keepers.values()) keeper.dispose();
  }

  #material(kind: Variant): RawShaderMaterial {
    const words = kind.split("|")[0].split(" ");
    return new RawShaderMaterial({
      glslVersion: GLSL3,
      ...this.#shadersOf(kind),
      defines: Object.fromEntries(words.map((word) => [`DIORAMA_${word.toUpperCase()}`, ""])),
    });
  }

  #shadersOf(kind: Variant): Shaders | undefined {
    const { vertex, fragment, uniforms } = this.linked;
    const isSolid = kind.startsWith("depth") && !fragment.code.includes("discard");
    const shaders = { vertexShader: vertex.code, fragmentShader: isSolid ? SOLID : fragment.code };
    const carried: string | undefined = kind.split("|")[1];
    return carried === undefined ? shaders : mergedShaders(shaders, uniforms, carried.match(/\w+/g) ?? []);
  }
}

/** Loading is asynchronous, so that all the programs asked for together are with the driver before any is waited for. */
export function createProgramLoader(gl: WebGLRenderer, contextRestored: Signal): Loader<GpuProgram> {
  return {
    kinds: ["program"],
    keepsLastGood: true,
    async load({ data, path }) {
      if (!data) throw new Error("This program does not link.");
      const program = new GpuProgram(gl, data as LinkedProgram, contextRestored);
      program.compile("depth");
      do await new Promise((resolve) => setTimeout(resolve));
      while (!program.isReady);
      return program.check(path);
    },
    free: (program) => program.dispose(),
  };
}
