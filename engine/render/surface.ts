import {
  AdditiveBlending,
  AlwaysDepth,
  BackSide,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  FrontSide,
  GreaterDepth,
  LessEqualDepth,
  NoBlending,
  NormalBlending,
  type RawShaderMaterial,
  type Texture,
  ZeroFactor,
} from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Values } from "../core/field.ts";
import type { Loader, Resource } from "../core/resources.ts";
import type { Stop } from "../core/signal.ts";
import { isAssetRef, isColor, type Plain, runningValues } from "../core/values.ts";
import { type BuiltinProgram, blinnPhongProgram } from "../shader/builtin-programs.ts";
import type { LinkedProgram } from "../shader/link.ts";
import type { Uniform } from "../shader/uniform.ts";
import type { MaterialFacts } from "./draw.ts";
import type { GpuProgram, Variant } from "./gpu-program.ts";
import { materialFields } from "./material-file.ts";
import type { PassKind } from "./pass.ts";
import type { Renderer } from "./renderer.ts";
import { rawTextureLoader, textureLoader } from "./texture.ts";
import { changedNames, numbersOf, setUniform, type UniformTable } from "./uniform-values.ts";

type MaterialValues = Values<typeof materialFields>;

/** A program can stand for a material that has it and nothing else. */
const materialLoader: Loader<MaterialValues> = {
  kinds: ["material", "program"],
  load: ({ kind, id, data }) => runningValues(materialFields, kind === "program" ? { program: id } : (data as Plain)),
};

const SIDES = { back: FrontSide, front: BackSide, none: DoubleSide };
const BLENDS = { opaque: NoBlending, alpha: NormalBlending, additive: AdditiveBlending, multiply: CustomBlending };
const DEPTH_TESTS = { visible: LessEqualDepth, hidden: GreaterDepth, always: AlwaysDepth };
const MISSING: Plain = { albedo: "#ff00ff" };
/** Passes past this are not drawn, which also ends a material that leads back to itself. */
const MAX_PASSES = 4;
let unlikeCount = 0;
/** Surfaces share these, so a run can tell by identity that it need not upload one. */
const defaults = new WeakMap<Uniform, unknown>();

const rootOf = ({ name }: Uniform): string => name.split(/[.[]/)[0];
const isSampler = ({ type }: Uniform): boolean => type.startsWith("sampler");

/** A material as one set of entities draws it: its program, its textures, and its values under their overrides. */
export class Surface {
  /** It depends on what is behind it, so it is drawn after the rest, from far to near, and casts no shadow. */
  isTransparent = false;
  /** Its program includes `<diorama/scene>`. */
  readsScene = false;
  /** Its material or program failed to load, and it draws in magenta. */
  isBroken = false;
  /** The material's next pass. */
  next: Surface | undefined;
  /** Changes whenever its look may have. */
  version = 0;
  values = runningValues(materialFields);
  /** What its variants upload. Write here to bind what is no asset, such as a render target. */
  uniforms: UniformTable = {};
  #held: Stop[] = [];
  #variants = new Map<string, RawShaderMaterial>();
  #program: GpuProgram | undefined;
  #declared: readonly Uniform[] = [];
  #numeric: { names: string[]; values: unknown[] } = { names: [], values: [] };
  #globals: Plain = {};
  #isStale = true;
  #hasTextures = false;

  constructor(
    private readonly renderer: Renderer,
    private readonly material: AssetRef | BuiltinProgram | null,
    private overrides: Plain = {},
    private readonly pass = 1,
  ) {}

  /** Call before each frame. It costs nothing unless something changed. `overrides` must be replaced, not altered. */
  refresh(overrides: Plain = this.overrides): void {
    const { globals } = this.renderer;
    if (overrides !== this.overrides || globals !== this.#globals) {
      const names = [...changedNames(this.overrides, overrides), ...changedNames(this.#globals, globals)];
      this.overrides = overrides;
      this.#globals = globals;
      for (const uniform of this.#declared) {
        if (!names.includes(uniform.name)) continue;
        if (isSampler(uniform)) this.#isStale = true;
        else this.#apply(uniform);
      }
    }
    if (this.#isStale) this.#resolve();
    this.next?.refresh(overrides);
  }

  /** `screen` is the colour pass for a sky or a post effect. Undefined while the program compiles. */
  variant(kind: PassKind | "screen", flavor = ""): RawShaderMaterial | undefined {
    const isLean = kind === "color" && this.renderer.lighting.isSimple;
    const key = (isLean ? "lean" : kind) + flavor;
    let variant = this.#variants.get(key);
    if (!variant && this.#program) {
      const { blend, cull, depthTest, depthWrite } = this.values;
      const chosen = kind === "screen" ? "color" : this.#choose(kind, flavor, isLean);
      variant = this.#program.createMaterial(chosen);
      variant.userData = this.#factsOf(this.#program, chosen);
      variant.uniforms = this.uniforms;
      variant.side = kind === "screen" ? DoubleSide : SIDES[cull];
      variant.depthWrite = kind !== "screen";
      variant.colorWrite = kind !== "depth";
      if (kind === "color") {
        variant.setValues({
          transparent: this.isTransparent,
          forceSinglePass: true,
          blending: BLENDS[blend],
          blendSrc: DstColorFactor,
          blendDst: ZeroFactor,
          depthFunc: DEPTH_TESTS[depthTest],
          depthWrite: depthWrite === "auto" ? blend === "opaque" && depthTest === "visible" : depthWrite === "on",
        });
      }
      this.#variants.set(key, variant);
    }
    return variant;
  }

  dispose(): void {
    for (const stop of this.#held.splice(0)) stop();
  }

  /**
   * Code that a branch skips still slows a weak GPU, so a game compiles programs without the parts that its first frame
   * does not use. Later it takes the whole program rather than stall for another.
   */
  #choose(kind: PassKind, flavor: string, isLean: boolean): Variant {
    const whole = (kind + flavor) as Variant;
    const code = kind === "color" ? (this.#program?.linked.fragment.code ?? "") : "";
    const spared = [isLean && "unshadowed", !this.#hasTextures && "untextured"].filter(
      (word) => word && code.includes(`DIORAMA_${word.toUpperCase()}`),
    );
    const lean = [whole, ...spared].join(" ") as Variant;
    return this.renderer.isLoading || this.#program?.has(lean) ? lean : whole;
  }

  #factsOf(program: GpuProgram, chosen: Variant): MaterialFacts {
    const { blend, cull, depthTest, depthWrite } = this.values;
    const textures = this.#declared.filter(isSampler).map((sampler) => {
      const name = rootOf(sampler);
      const { value } = this.uniforms[name];
      // Only three can bind a struct's or an array's textures, so no other material is like this one.
      return value && !value.isTexture
        ? `own ${++unlikeCount}`
        : `${value?.id} ${this.uniforms[`dioramaHas_${name}`]?.value}`;
    });
    const likeness = [program.id, chosen, blend, cull, depthTest, depthWrite, textures].join();
    return { program, variant: chosen, likeness, ...this.#numeric };
  }

  #resolve(): void {
    this.#isStale = false;
    const { renderer, material } = this;
    // The old holds go last, so that what both use is not freed in between.
    const stale = this.#held.splice(0);
    const variants = new Map();
    const isBuiltin = typeof material === "function";
    const file = material && !isBuiltin ? this.#hold(material, materialLoader) : undefined;
    this.values = file?.value ?? runningValues(materialFields);
    const { program, blend, cull, depthTest, depthWrite, nextPass } = this.values;
    const wanted = program && this.#hold(program, renderer.programLoader);
    this.isBroken = file?.status === "failed" || (wanted?.status === "failed" && !wanted.value);
    this.#program =
      wanted && !this.isBroken ? wanted.value : renderer.builtin(isBuiltin ? material : blinnPhongProgram);
    // Textures start loading while the program compiles.
    const linked = this.#program?.linked ?? (wanted?.entry?.data as LinkedProgram | undefined);
    this.#declared = linked?.uniforms ?? [];
    this.readsScene = linked?.fragment.code.includes("dioramaSceneDepth") ?? false;
    this.isTransparent = this.readsScene || blend !== "opaque" || depthTest !== "visible" || depthWrite === "off";
    this.#variants = variants;
    this.#hasTextures = false;
    const samplers = this.#declared.filter(isSampler).map(rootOf);
    const names = [...new Set(this.#declared.map(rootOf))].filter((name) => !samplers.includes(name));
    this.#numeric = { names, values: [] };
    this.uniforms = { ...renderer.uniforms, dioramaReversed: { value: cull === "front" } };
    for (const uniform of this.#declared) this.#apply(uniform);
    const next =
      nextPass && this.pass < MAX_PASSES ? new Surface(renderer, nextPass, this.overrides, this.pass + 1) : undefined;
    next?.refresh();
    this.next = next;
    this.version++;
    this.#held.push(
      renderer.contextRestored.on(this.#markStale),
      renderer.liveTexturesChanged.on(this.#markStale),
      () => {
        next?.dispose();
        for (const variant of variants.values()) variant.dispose();
      },
    );
    for (const stop of stale) stop();
  }

  readonly #markStale = (): void => {
    this.#isStale = true;
  };

  #hold<Value>(ref: AssetRef | string, loader: Loader<Value>): Resource<Value> {
    const resource = this.renderer.game.resources.acquire(ref, loader);
    this.#held.push(resource.changed.on(this.#markStale), () => resource.release());
    return resource;
  }

  #apply(uniform: Uniform): void {
    const { name, type, length } = uniform;
    const sources = this.isBroken ? [MISSING] : [this.overrides, this.values.uniforms, this.#globals];
    const given = [...sources.map((source) => source[name]), uniform.default];
    const element = (candidates: unknown[]): unknown =>
      isSampler(uniform) ? this.#textureOf(uniform, candidates) : numbersOf(type, candidates);
    const elementAt = (_: unknown, at: number): unknown =>
      element(given.map((list) => (Array.isArray(list) ? list[at] : undefined)));
    const isDefault = !isSampler(uniform) && sources.every((source) => source[name] === undefined);
    const known = isDefault ? defaults.get(uniform) : undefined;
    const value = known ?? (length ? Array.from({ length }, elementAt).flat() : element(given));
    if (isDefault) defaults.set(uniform, value);
    setUniform(this.uniforms, name, value);
    const { names, values } = this.#numeric;
    const root = rootOf(uniform);
    if (names.includes(root)) values[names.indexOf(root)] = this.uniforms[root].value;
    this.version++;
  }

  #textureOf({ name, type, blank, raw }: Uniform, candidates: unknown[]): Texture | null {
    const { blanks, blankCubes, cubeLoader, liveTextures } = this.renderer;
    const given = candidates.find((value) => value === null || typeof value === "string" || isAssetRef(value));
    const ref = isColor(given) ? null : (given as AssetRef | string | null);
    this.uniforms[`dioramaHas_${name}`] = { value: Boolean(ref) };
    this.#hasTextures ||= Boolean(ref);
    const blankFor = (resource?: Resource<unknown>): keyof typeof blanks =>
      resource?.status === "failed" ? "missing" : (blank ?? "white");
    if (type === "samplerCube") {
      const cube = ref ? this.#hold(ref, cubeLoader) : undefined;
      return cube?.value?.texture ?? blankCubes[blankFor(cube)];
    }
    if (type !== "sampler2D") return null;
    const flat = ref ? this.#hold(ref, raw ? rawTextureLoader : textureLoader) : undefined;
    return (flat && (liveTextures.get(flat.ref.asset) ?? flat.value)) ?? blanks[blankFor(flat)];
  }
}
