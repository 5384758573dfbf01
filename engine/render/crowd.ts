import type { RawShaderMaterial } from "three";
import { isEqual } from "../core/equal.ts";
import type { MaterialFacts } from "./draw.ts";
import type { Variant } from "./gpu-program.ts";
import type { Renderer } from "./renderer.ts";
import type { Run } from "./run.ts";

/** All that `Surface.variant` sets. `Material.copy` would clone the textures too. */
const STATE = [
  "side",
  "transparent",
  "forceSinglePass",
  "blending",
  "blendSrc",
  "blendDst",
  "depthFunc",
  "depthWrite",
  "colorWrite",
] as const;

/**
 * Lets one call draw a whole run, whatever its meshes and values. It finds the uniforms that differ within a family,
 * and keeps a material whose program reads those, and the matrices, from a `DrawTable`.
 */
export class Crowd {
  /** The indexes among the family's values of those that the table carries. */
  carried: number[] = [];
  readonly #facts: MaterialFacts;
  /** What all the draws so far have in common. */
  readonly #values: unknown[];
  readonly #differs: boolean[];
  /** Null if these uniforms cannot be carried, and undefined until it is known. */
  #material: RawShaderMaterial | null | undefined;

  constructor(
    private readonly renderer: Renderer,
    private readonly model: RawShaderMaterial,
  ) {
    this.#facts = model.userData as MaterialFacts;
    this.#values = structuredClone([...this.#facts.values]);
    this.#differs = this.#values.map(() => false);
  }

  /** Call for all of a pass's runs before `material`, since a new difference disposes of the old one. */
  admit({ draws, length }: Run): void {
    for (let at = 0; at < length; at++) {
      if (!draws[at].isCompared) this.#compare(draws[at].values);
      draws[at].isCompared = true;
    }
  }

  /** Nothing, if its runs have to be drawn in the usual way. */
  get material(): RawShaderMaterial | null | undefined {
    if (this.#material === undefined) this.#material = this.#createMaterial();
    return this.#material;
  }

  dispose(): void {
    this.#material?.dispose();
    this.#material = undefined;
  }

  #compare(values: readonly unknown[]): void {
    for (let at = 0; at < values.length; at++) {
      if (this.#differs[at] || isEqual(values[at], this.#values[at])) continue;
      this.#differs[at] = true;
      this.dispose();
    }
  }

  #createMaterial(): RawShaderMaterial | null | undefined {
    const { model, renderer } = this;
    const { program, variant, names } = this.#facts;
    const code = model.vertexShader + model.fragmentShader;
    const wanted = names.filter((name, at) => this.#differs[at] && new RegExp(`\\b${name}\\b`).test(code));
    const merged: Variant = `${variant}|${wanted}`;
    // A game must not stall for a compile.
    const mayCompile = renderer.isLoading || renderer.gl.extensions.has("KHR_parallel_shader_compile");
    if (!(mayCompile || program.has(merged)) || !program.canMerge(merged)) return null;
    if (!renderer.isLoading && !program.compile(merged).isReady()) return undefined;
    if (!program.links(merged)) return null;
    this.carried = wanted.map((name) => names.indexOf(name));
    const material = program.createMaterial(merged);
    material.setValues(Object.fromEntries(STATE.map((name) => [name, model[name]])));
    const common = Object.fromEntries(names.map((name, at) => [name, { value: this.#values[at] }]));
    material.uniforms = { ...model.uniforms, ...common, dioramaTable: { value: null } };
    return material;
  }
}
