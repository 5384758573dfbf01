import {
  Box2,
  type BufferGeometry,
  DataTexture,
  IntType,
  Matrix4,
  Mesh,
  type Object3D,
  type RawShaderMaterial,
  RGBAIntegerFormat,
  type Texture,
  Vector2,
} from "three";
import { parseColor } from "../core/color.ts";
import { grown } from "../core/grown.ts";
import type { PassKind } from "../render/pass.ts";
import type { Renderer } from "../render/renderer.ts";
import * as glsl from "../shader/glsl/quads.ts";
import { compileAhead, createFlatMaterial, forQuads } from "./materials.ts";
import { createQuadGeometry, QUADS_PER_DRAW } from "./quad-geometry.ts";

const { QUAD_SIZE, QUADS_PER_ROW, IMAGES_PER_DRAW, PLAIN_IMAGES } = glsl;

/** An sRGB colour as the one integer that quads take. */
export function packColor(color: string): number {
  return parseColor(color).reduce((packed, channel) => (packed << 8) | Math.round(channel * 255), 0);
}

function integerTexture(data: Int32Array | null, rows: number): DataTexture {
  return new DataTexture(data, QUADS_PER_ROW * 4, rows, RGBAIntegerFormat, IntType);
}

/** Neighbouring quads that one call draws. */
interface Draw {
  mesh: Mesh;
  first: number;
  count: number;
  images: Texture[];
  /** It has only images that do not repeat, in the engine's own program, and their colours are stored as they are. */
  isPlain: boolean;
}

/**
 * Batches everything flat. Between `begin` and `end`, `place` a quad and then say what it shows. Quads appear in that
 * order, and share a draw until the material changes or a ninth image comes. Draw the objects before the next `begin`.
 */
export class Quads {
  /** What picking reports for the quads that follow. */
  slot = 0;
  /** For painters that write many quads themselves, after `reserve`. See shader/glsl/quads.ts for the layout. */
  words: Int32Array = new Int32Array(0);
  floats: Float32Array = new Float32Array(0);
  count = 0;
  /** Changes with each new draw, which ends the validity of what `unitOf` returned. */
  drawNumber = 0;
  readonly #uniforms = {
    dioramaQuads: { value: integerTexture(null, 1) },
    dioramaFirstQuad: { value: 0 },
    dioramaSnap: { value: new Vector2() },
    dioramaToClip: { value: new Matrix4() },
    dioramaInsets: { value: Array.from({ length: PLAIN_IMAGES }, () => new Vector2()) },
    dioramaImages: { value: [] as Texture[] },
  };
  #source = integerTexture(null, 1);
  readonly #own = new Map<PassKind | "plain", RawShaderMaterial>();
  readonly #adapted = new WeakMap<RawShaderMaterial, RawShaderMaterial>();
  /** Without corner attributes, and with them. */
  readonly #geometries: BufferGeometry[] = [];
  readonly #draws: Draw[] = [];
  #drawCount = 0;
  #open: Draw | undefined;
  #custom: RawShaderMaterial | undefined;
  #objects: Object3D[] = [];
  #kind: PassKind = "color";
  #isRawSrgb = false;

  constructor(private readonly renderer: Renderer) {
    for (const name of ["plain", "color"] as const) compileAhead(renderer, this.#ownMaterial(name));
  }

  /** Draws are appended to `objects` as they start. */
  begin(objects: Object3D[], kind: PassKind = "color", isRawSrgb = false): void {
    this.#isRawSrgb = isRawSrgb;
    this.#objects = objects;
    this.#kind = kind;
    this.#open = this.#custom = undefined;
    this.count = this.#drawCount = this.slot = 0;
    this.drawNumber++;
  }

  /** The corner where the image starts, and the two edges that leave it. */
  place(x: number, y: number, z: number, ax: number, ay: number, az: number, bx: number, by: number, bz: number): this {
    this.reserve(2);
    const { floats } = this;
    const at = this.count * QUAD_SIZE;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = z;
    this.words[at + 3] = this.slot;
    floats[at + 4] = ax;
    floats[at + 5] = ay;
    floats[at + 6] = az;
    floats[at + 8] = bx;
    floats[at + 9] = by;
    floats[at + 10] = bz;
    return this;
  }

  /** (u0, v0) is at the quad's corner. The texture must be premultiplied, with no colour space. */
  image(texture: Texture, u0: number, v0: number, u1: number, v1: number, color: number, flags = 0): void {
    this.#add(this.unitOf(texture) | flags, color, u0, v0, u1, v1);
  }

  /** Makes the image that was just added repeat along each edge, from an offset counted in images. */
  repeat(across: number, up: number, fromX = 0, fromY = 0): void {
    this.words[(this.count - 1) * QUAD_SIZE + 11] |= glsl.REPEATED;
    this.place(0, 0, 0, 0, 0, 0, 0, 0, 0).#add(glsl.SPARE, 0, across, up, fromX, fromY);
  }

  /** The half of the quad that lies at its corner. */
  triangle(color: number): void {
    this.#add(glsl.TRIANGLE, color, 0, 0, 0, 0);
  }

  /** `radius` and `stroke` are in the units of the edges. A stroke lies inside, and 0 fills. */
  box(color: number, radius = 0, stroke = 0): void {
    this.#add(glsl.BOX, color, this.#edgeLength(4), this.#edgeLength(8), radius, stroke);
  }

  ellipse(color: number, stroke = 0): void {
    this.#add(glsl.ELLIPSE, color, this.#edgeLength(4), this.#edgeLength(8), 0, stroke);
  }

  /** A surface's variant for the quads that follow, or nothing for the engine's own program. */
  useMaterial(material: RawShaderMaterial | undefined): void {
    if (material !== this.#custom) this.split();
    this.#custom = material;
  }

  /** Ends the current draw, so that another object can come between. */
  split(): void {
    if (this.#open) this.#open.count = this.count - this.#open.first;
    this.#open = undefined;
    this.drawNumber++;
  }

  /** Where the current draw has the texture. It may start a new draw. */
  unitOf(texture: Texture): number {
    const unit = this.#open?.images.indexOf(texture) ?? -1;
    if (unit >= 0) return unit;
    if (this.#open?.images.length === IMAGES_PER_DRAW) this.split();
    return (this.#open ?? this.#start()).images.push(texture) - 1;
  }

  /** Makes room for that many more. It may replace `words` and `floats`. */
  reserve(count: number): void {
    if ((this.count + count) * QUAD_SIZE <= this.words.length) return;
    const rows = Math.ceil(((this.count + count) * 1.25) / QUADS_PER_ROW);
    this.words = grown(this.words, rows * QUADS_PER_ROW * QUAD_SIZE);
    this.floats = new Float32Array(this.words.buffer);
    this.#source = integerTexture(this.words, rows);
    const { dioramaQuads } = this.#uniforms;
    dioramaQuads.value.dispose();
    dioramaQuads.value = Object.assign(integerTexture(null, rows), { needsUpdate: true });
    dioramaQuads.value.source.dataReady = false;
  }

  end(): void {
    this.split();
    if (this.count === 0) return;
    for (let at = 0; at < this.#drawCount; at++) {
      const draw = this.#draws[at];
      if (draw.isPlain && draw.images.length <= PLAIN_IMAGES) draw.mesh.material = this.#ownMaterial("plain");
      if (draw.count <= QUADS_PER_DRAW) continue;
      const rest = this.#take(draw.mesh.geometry, draw.mesh.material as RawShaderMaterial);
      Object.assign(rest, { first: draw.first + QUADS_PER_DRAW, count: draw.count - QUADS_PER_DRAW, isPlain: false });
      rest.images.push(...draw.images);
      draw.count = QUADS_PER_DRAW;
      this.#objects.splice(this.#objects.indexOf(draw.mesh) + 1, 0, rest.mesh);
    }
    // With nothing else in the picture, nothing can hide a quad.
    for (const material of this.#own.values()) material.depthTest = this.#objects.length > this.#drawCount;
    const used = new Box2(new Vector2(), new Vector2(QUADS_PER_ROW * 4, Math.ceil(this.count / QUADS_PER_ROW)));
    this.renderer.gl.copyTextureToTexture(this.#source, this.#uniforms.dioramaQuads.value, used);
  }

  dispose(): void {
    for (const part of [...this.#own.values(), ...this.#geometries, this.#uniforms.dioramaQuads.value]) part?.dispose();
  }

  #edgeLength(offset: number): number {
    const at = this.count * QUAD_SIZE + offset;
    return Math.sqrt(this.floats[at] ** 2 + this.floats[at + 1] ** 2 + this.floats[at + 2] ** 2);
  }

  #add(style: number, color: number, a: number, b: number, c: number, d: number): void {
    const draw = this.#open ?? this.#start();
    if (style & glsl.KIND) draw.isPlain = false;
    const { words, floats } = this;
    const at = this.count++ * QUAD_SIZE;
    words[at + 7] = color;
    words[at + 11] = style;
    floats[at + 12] = a;
    floats[at + 13] = b;
    floats[at + 14] = c;
    floats[at + 15] = d;
  }

  #ownMaterial(name: PassKind | "plain"): RawShaderMaterial {
    const stages =
      name === "plain"
        ? ([glsl.PLAIN_VERTEX, glsl.PLAIN_FRAGMENT] as const)
        : ([glsl.QUAD_VERTEX, glsl.QUAD_FRAGMENT] as const);
    const material =
      this.#own.get(name) ??
      createFlatMaterial(this.renderer, name === "plain" ? "color" : name, stages, this.#uniforms);
    this.#own.set(name, material);
    return material;
  }

  #start(): Draw {
    const custom = this.#custom;
    const material = custom
      ? (this.#adapted.get(custom) ?? forQuads(custom, this.#uniforms))
      : this.#ownMaterial(this.#kind);
    if (custom) this.#adapted.set(custom, material);
    this.#geometries[custom ? 1 : 0] ??= createQuadGeometry(QUADS_PER_DRAW, Boolean(custom));
    this.#open = this.#take(this.#geometries[custom ? 1 : 0], material);
    this.#open.isPlain = !custom && this.#isRawSrgb;
    this.#objects.push(this.#open.mesh);
    return this.#open;
  }

  #take(geometry: BufferGeometry, material: RawShaderMaterial): Draw {
    this.#draws[this.#drawCount] ??= this.#createDraw(geometry, material);
    const draw = this.#draws[this.#drawCount++];
    draw.mesh.geometry = geometry;
    draw.mesh.material = material;
    draw.first = this.count;
    draw.images.length = 0;
    return draw;
  }

  #createDraw(geometry: BufferGeometry, material: RawShaderMaterial): Draw {
    const draw: Draw = { mesh: new Mesh(geometry, material), first: 0, count: 0, images: [], isPlain: false };
    const { dioramaFirstQuad, dioramaSnap, dioramaToClip, dioramaImages, dioramaInsets } = this.#uniforms;
    const { uniforms, blanks } = this.renderer;
    draw.mesh.frustumCulled = false;
    draw.mesh.onBeforeRender = (_gl, _scene, camera, geometry, material): void => {
      geometry.setDrawRange(0, draw.count * 6);
      dioramaFirstQuad.value = draw.first;
      dioramaSnap.value.copy(uniforms.resolution.value).multiplyScalar(camera.userData.isCrisp ? 0.5 : 0);
      dioramaToClip.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      for (let unit = 0; unit < IMAGES_PER_DRAW; unit++) dioramaImages.value[unit] = draw.images[unit] ?? blanks.white;
      for (const [unit, inset] of dioramaInsets.value.entries()) {
        inset.set(0.5 / dioramaImages.value[unit].width, 0.5 / dioramaImages.value[unit].height);
      }
      (material as RawShaderMaterial).uniformsNeedUpdate = true;
    };
    return draw;
  }
}
