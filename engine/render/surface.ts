import {
  AdditiveBlending,
  BackSide,
  DoubleSide,
  FrontSide,
  type IUniform,
  NormalBlending,
  type RawShaderMaterial,
} from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Values } from "../core/field.ts";
import type { Loader, Resource } from "../core/resources.ts";
import type { Stop } from "../core/signal.ts";
import { isAssetRef, isColor, type Plain, runningValues } from "../core/values.ts";
import { DEFAULT_PROGRAM } from "../shader/builtin-programs.ts";
import { sizeOf, type Uniform } from "../shader/uniform.ts";
import type { GpuProgram } from "./gpu-program.ts";
import { linearColor } from "./linear-color.ts";
import { materialFields } from "./material-file.ts";
import type { PassKind } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { textureLoader } from "./texture.ts";

type MaterialValues = Values<typeof materialFields>;

const materialLoader: Loader<MaterialValues> = {
  kinds: ["material"],
  load: ({ data }) => runningValues(materialFields, data as Plain),
};

const SIDES = { back: FrontSide, front: BackSide, none: DoubleSide };
const MISSING: Plain = { albedo: "#ff00ff" };

/** three wants a struct's members as nested objects. */
function setUniform(uniforms: Record<string, IUniform>, name: string, value: unknown): void {
  const [first, ...rest] = name.split(/[.[\]]+/);
  const keys = [first, "value", ...rest];
  let holder: Plain = uniforms;
  for (const key of keys.slice(0, -1)) {
    holder[key] ??= {};
    holder = holder[key] as Plain;
  }
  holder[keys[keys.length - 1]] = value;
}

/** A material as one set of entities draws it: its program, its textures, and its values under their overrides. */
export class Surface {
  isTransparent = false;
  #held: [Resource, Stop][] = [];
  #variants = new Map<PassKind, RawShaderMaterial>();
  #program: GpuProgram | undefined;
  #uniforms: Record<string, IUniform> = {};
  #values = runningValues(materialFields);
  #isStale = true;

  constructor(
    private readonly renderer: Renderer,
    private readonly material: AssetRef | null,
    private readonly overrides: Plain,
  ) {}

  /** Call before each frame. It costs nothing unless an asset has changed. */
  refresh(): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    // The old holds go last, so that what both use is not freed in between.
    const stale = this.#takeHeld();
    const material = this.material && this.#hold(this.material, materialLoader);
    this.#values = material?.value ?? runningValues(materialFields);
    this.isTransparent = this.#values.blend !== "opaque";
    const { programLoader } = this.renderer;
    const wanted = this.#hold(this.#values.program ?? DEFAULT_PROGRAM, programLoader).value;
    const isBroken = !wanted || material?.status === "failed";
    this.#program = wanted ?? this.#hold(DEFAULT_PROGRAM, programLoader).value;
    const given = isBroken ? MISSING : { ...this.#values.uniforms, ...this.overrides };
    this.#uniforms = { ...this.renderer.uniforms };
    for (const uniform of this.#program?.linked.uniforms ?? []) {
      setUniform(this.#uniforms, uniform.name, this.#valueOf(uniform, given[uniform.name]));
    }
    stale();
  }

  variant(kind: PassKind): RawShaderMaterial | undefined {
    let variant = this.#variants.get(kind);
    if (!variant && this.#program) {
      variant = this.#program.createMaterial(kind);
      variant.uniforms = this.#uniforms;
      variant.side = SIDES[this.#values.cull];
      variant.transparent = this.isTransparent && kind === "color";
      variant.depthWrite = !variant.transparent;
      variant.blending = variant.transparent && this.#values.blend === "additive" ? AdditiveBlending : NormalBlending;
      this.#variants.set(kind, variant);
    }
    return variant;
  }

  dispose(): void {
    this.#takeHeld()();
  }

  #takeHeld(): Stop {
    const held = this.#held;
    const variants = this.#variants;
    this.#held = [];
    this.#variants = new Map();
    return () => {
      for (const variant of variants.values()) variant.dispose();
      for (const [resource, stopListening] of held) {
        stopListening();
        resource.release();
      }
    };
  }

  #hold<Value>(ref: AssetRef | string, loader: Loader<Value>): Resource<Value> {
    const resource = this.renderer.game.resources.acquire(ref, loader);
    const stopListening = resource.changed.on(() => {
      this.#isStale = true;
    });
    this.#held.push([resource as Resource, stopListening]);
    return resource;
  }

  #valueOf(uniform: Uniform, given: unknown): unknown {
    if (!uniform.length) return this.#elementOf(uniform, given, uniform.default);
    const items = Array.isArray(given) ? given : [];
    return (uniform.default as unknown[]).flatMap((fallback, at) => this.#elementOf(uniform, items[at], fallback));
  }

  /** A value of another type, as after the shader was edited, gives the default and is itself left alone. */
  #elementOf(uniform: Uniform, given: unknown, fallback: unknown): unknown {
    const { blanks } = this.renderer;
    if (uniform.type.startsWith("sampler")) {
      const texture = isAssetRef(given) ? this.#hold(given, textureLoader) : undefined;
      return texture?.value ?? blanks[texture?.status === "failed" ? "missing" : (uniform.blank ?? "white")];
    }
    const size = sizeOf(uniform.type);
    const numbers = isColor(given) && size >= 3 ? linearColor(given).slice(0, size) : [given].flat().map(Number);
    if (given !== null && numbers.length === size && numbers.every(Number.isFinite))
      return size === 1 ? numbers[0] : numbers;
    return this.#elementOf(uniform, fallback, Array(size).fill(0));
  }
}
