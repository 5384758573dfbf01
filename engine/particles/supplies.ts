import {
  type BufferGeometry,
  MathUtils,
  Matrix3,
  Matrix4,
  type RawShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
} from "three";
import { compileAhead, createFlatMaterial, forQuads } from "../quads/materials.ts";
import { createQuadGeometry } from "../quads/quad-geometry.ts";
import type { Renderer } from "../render/renderer.ts";
import { createDot } from "./dots.ts";
import type { ParticleValues } from "./fields.ts";
import { FETCH_PARTICLE, PARTICLE_FRAGMENT, PARTICLE_VERTEX } from "./glsl.ts";

const TINTED = "vColor = vec4(dioramaToLinear(dioramaTint.rgb), dioramaTint.a);";

/** What all of one renderer's emitters share. Each fills the uniforms just before its own draw. */
export class Supplies {
  readonly uniforms = {
    dioramaBirths: { value: undefined as Texture | undefined },
    dioramaLife: { value: undefined as Texture | undefined },
    dioramaImages: { value: [] as Texture[] },
    dioramaRing: { value: [0, 0, 0] },
    dioramaMotion: { value: new Vector3() },
    dioramaGravity: { value: new Vector3() },
    dioramaSpace: { value: new Matrix4() },
    dioramaFacing: { value: new Matrix3() },
    dioramaInset: { value: new Vector2() },
    dioramaCovers: { value: 1 },
  };
  readonly material: RawShaderMaterial;
  readonly #dots = new Map<string, Texture>();
  readonly #geometries = new Map<string, BufferGeometry>();

  constructor(readonly renderer: Renderer) {
    this.material = createFlatMaterial(renderer, "color", [PARTICLE_VERTEX, PARTICLE_FRAGMENT], this.uniforms);
    compileAhead(renderer, this.material);
  }

  dot(kind: ParticleValues["dot"]): Texture {
    const dot = this.#dots.get(kind) ?? createDot(kind);
    this.#dots.set(kind, dot);
    return dot;
  }

  /** At least that many quads. */
  geometry(count: number, hasCorners: boolean): BufferGeometry {
    const size = Math.max(1024, MathUtils.ceilPowerOfTwo(count));
    const key = `${size} ${hasCorners}`;
    const geometry = this.#geometries.get(key) ?? createQuadGeometry(size, hasCorners);
    this.#geometries.set(key, geometry);
    return geometry;
  }

  /** A copy that draws particles. A program that does not ask for `spriteColor` gets their colour as `vColor`. */
  adapt(material: RawShaderMaterial): RawShaderMaterial {
    const copy = forQuads(material, this.uniforms, FETCH_PARTICLE);
    if (!copy.fragmentShader.includes("spriteColor")) {
      copy.vertexShader = copy.vertexShader.replace("vColor = color;", TINTED);
    }
    compileAhead(this.renderer, copy);
    return copy;
  }

  dispose(): void {
    for (const part of [this.material, ...this.#dots.values(), ...this.#geometries.values()]) part.dispose();
  }
}
