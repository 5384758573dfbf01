import { AdditiveBlending, type Camera, Matrix4, Mesh, type RawShaderMaterial, type Texture, Vector3 } from "three";
import { TICK_SECONDS } from "../core/scheduler.ts";
import { Picture } from "../quads/picture.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import type { Pass, SortedSource } from "../render/pass.ts";
import { Surface } from "../render/surface.ts";
import { IMAGES_PER_DRAW } from "../shader/glsl/quads.ts";
import { BirthRing } from "./birth-ring.ts";
import { type Emitter, longestLife, type Puff } from "./emitter.ts";
import { CLOCK_WRAP } from "./glsl.ts";
import { LifeTable } from "./life-table.ts";
import type { Supplies } from "./supplies.ts";

const point = /* @__PURE__ */ new Vector3();
const placed = /* @__PURE__ */ new Matrix4();

const most = ({ x, y }: { x: number; y: number }): number => Math.max(Math.abs(x), Math.abs(y));

/** One emitter's particles, as one renderer draws them. */
export class Cloud implements SortedSource {
  /** Set when the emitter's values have changed. */
  isStale = true;
  readonly ring = new BirthRing();
  readonly #table = new LifeTable();
  readonly #mesh = new Mesh();
  readonly #matrix = new Matrix4();
  #picture: Picture | undefined;
  #surface: Surface | undefined;
  #assets = "";
  #custom: { original: RawShaderMaterial; adapted: RawShaderMaterial } | undefined;
  #time = 0;

  constructor(
    private readonly supplies: Supplies,
    readonly emitter: Emitter,
  ) {
    this.#mesh.frustumCulled = false;
    this.#mesh.onBeforeRender = (_gl, _scene, camera): void => this.#bind(camera);
  }

  prepare(): void {
    if (this.isStale) this.#follow();
    this.#surface?.refresh();
    const original = this.#surface?.variant("color");
    if (original === this.#custom?.original) return;
    this.#custom?.adapted.dispose();
    this.#custom = original && { original, adapted: this.supplies.adapt(original) };
    if (this.#custom && this.emitter.values.blend === "additive") this.#custom.adapted.blending = AdditiveBlending;
  }

  collect(pass: Pass): void {
    const { entity, time, puffs } = this.emitter;
    if (puffs.length === 0 || !this.#picture?.texture || (this.#surface && !this.#custom)) return;
    const { world, tickIsPaused } = entity.game;
    const { elements } = this.#matrix;
    writeDrawnMatrix(world.transforms, entity.slot, pass.alpha, elements, 0);
    if (!puffs.some((puff) => this.#mayShow(pass, puff))) return;
    this.#time = time - (tickIsPaused ? 0 : 1 - pass.alpha) * TICK_SECONDS;
    this.ring.follow(this.emitter);
    pass.readsScene ||= this.#surface?.readsScene ?? false;
    pass.addSorted(this, 0, elements[12], elements[13], elements[14]);
  }

  drawRun(pass: Pass): void {
    this.#mesh.geometry = this.supplies.geometry(this.ring.count, Boolean(this.#custom));
    this.#mesh.material = this.#custom?.adapted ?? this.supplies.material;
    pass.objects.push(this.#mesh);
  }

  dispose(): void {
    for (const part of [this.ring, this.#table.texture, this.#picture, this.#surface]) part?.dispose();
  }

  #follow(): void {
    const { renderer } = this.supplies;
    const { values } = this.emitter;
    const assets = `${values.image?.asset} ${values.material?.asset} ${values.blend}`;
    if (assets !== this.#assets) {
      // The old ones go last, so that what both use is not freed in between.
      const old = [this.#picture, this.#surface];
      this.#assets = assets;
      this.#picture = new Picture(renderer, values.image, () => {
        this.isStale = true;
      });
      this.#surface = values.material ? new Surface(renderer, values.material) : undefined;
      this.#surface?.refresh();
      for (const part of old) part?.dispose();
    }
    this.#table.follow(values, this.#picture as Picture);
    this.isStale = false;
  }

  /** Tests a sphere that none of the puff's particles can leave. */
  #mayShow(pass: Pass, { place, recipe }: Puff): boolean {
    const { space, gravity, stretch } = this.emitter.values;
    const matrix = space === "local" ? this.#matrix : placed.fromArray(place);
    const life = longestLife(recipe) + stretch;
    const start = recipe.shape === "box" ? point.copy(recipe.box).length() : recipe.radius;
    const own = start + most(recipe.speed) * life + most(recipe.size) * this.#table.largest * 2;
    const fall = (point.copy(gravity).length() * life * life) / 2 + (this.#surface?.values.margin ?? 0);
    return pass.sees(point.setFromMatrixPosition(matrix), own * matrix.getMaxScaleOnAxis() + fall);
  }

  #bind(camera: Camera): void {
    const { ring, supplies } = this;
    const { uniforms } = supplies;
    const { image, dot, frames, drag, stretch, gravity, space, blend } = this.emitter.values;
    const texture = image ? (this.#picture?.texture as Texture) : supplies.dot(dot);
    this.#mesh.geometry.setDrawRange(0, ring.count * 6);
    uniforms.dioramaBirths.value = ring.texture;
    uniforms.dioramaLife.value = this.#table.texture;
    uniforms.dioramaImages.value = Array(this.#custom ? IMAGES_PER_DRAW : 1).fill(texture);
    uniforms.dioramaInset.value.set(0.5 / texture.width, 0.5 / texture.height);
    uniforms.dioramaRing.value = [ring.first % ring.capacity, ring.capacity - 1, Number(frames === "random")];
    uniforms.dioramaMotion.value.set(this.#time % CLOCK_WRAP, Math.max(drag, 0), stretch);
    uniforms.dioramaGravity.value.copy(gravity);
    if (space === "local") uniforms.dioramaSpace.value.copy(this.#matrix);
    else uniforms.dioramaSpace.value.identity();
    uniforms.dioramaFacing.value.setFromMatrix4(placed.extractRotation(camera.matrixWorld));
    uniforms.dioramaCovers.value = Number(blend === "alpha");
    (this.#mesh.material as RawShaderMaterial).uniformsNeedUpdate = true;
  }
}
