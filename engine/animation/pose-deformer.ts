import { Box3, DataTexture, FloatType, Matrix4, type RawShaderMaterial, RGBAFormat } from "three";
import type { Entity } from "../core/entity.ts";
import { grown } from "../core/grown.ts";
import { MATRIX_SIZE } from "../core/matrix.ts";
import type { Rows } from "../core/slot-rows.ts";
import type { World } from "../core/world.ts";
import type { Deformer } from "../render/deformer.ts";
import type { GpuMesh } from "../render/gpu-mesh.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import { POSE_TEXTURE_WIDTH } from "../shader/skinning.ts";
import type { PoseTables } from "./pose-tables.ts";

type Bones = readonly (Entity | null)[];

const ROW = POSE_TEXTURE_WIDTH * 4;
const UNMOVED_ROWS = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
const NO_BONES: Bones = [];
const drawn = /* @__PURE__ */ new Float32Array(16);
const matrix = /* @__PURE__ */ new Matrix4();
const box = /* @__PURE__ */ new Box3();

function textureOf(numbers: Float32Array, length = numbers.length): DataTexture {
  const rows = Math.max(1, Math.ceil(length / ROW));
  const texture = new DataTexture(grown(numbers, rows * ROW), POSE_TEXTURE_WIDTH, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

function isMirrored(m: ArrayLike<number>, at: number): boolean {
  return (
    m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) +
      m[at + 1] * (m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8]) +
      m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6]) <
    0
  );
}

export function flavorOf(attributes: Record<string, unknown>, morphs?: readonly string[]): string {
  return `${attributes.joints ? " skinned" : ""}${attributes.joints1 ? " eight" : ""}${morphs ? " morphed" : ""}`;
}

/** Draws any number of skinned and morphed entities at once, from one texture of poses. See `<diorama/skinning>`. */
export class PoseDeformer implements Deformer {
  flavor = "";
  readonly #uniforms = {
    dioramaPoses: { value: textureOf(new Float32Array()) },
    dioramaMorphs: { value: textureOf(new Float32Array()) },
  };
  #mesh: GpuMesh | undefined;
  #tables: PoseTables = {};
  /** By slot, the first texel of each pose that this frame has written. Only what some pass sees is posed. */
  readonly #starts = new Map<number, number>();
  #end = 0;
  /** The slots that this frame shrinks to nothing. */
  readonly #withheld = new Set<number>();

  constructor(
    private readonly world: World,
    private readonly skins: Rows<{ bones: Bones }>,
    private readonly morphs: Rows<{ weights: Record<string, number> }>,
    private readonly isWithheld: (entity: Entity) => boolean,
  ) {}

  measure(mesh: GpuMesh, slots: Iterable<number>, margin: number, spheres: Float32Array): void {
    if (mesh !== this.#mesh) {
      this.#mesh = mesh;
      this.flavor = flavorOf(mesh.parts[0].attributes, mesh.morphs);
      this.#tables = mesh.tables ?? {};
      this.#uniforms.dioramaMorphs.value.dispose();
      this.#uniforms.dioramaMorphs.value = textureOf(this.#tables.morphDeltas ?? new Float32Array());
    }
    this.#starts.clear();
    this.#withheld.clear();
    this.#end = 0;
    for (const slot of slots) {
      if (this.isWithheld(this.world.at(slot) as Entity)) this.#withheld.add(slot);
      const side = this.#measure(slot) ? -1 : 1;
      const { min, max } = box;
      spheres[slot * 4] = (min.x + max.x) / 2;
      spheres[slot * 4 + 1] = (min.y + max.y) / 2;
      spheres[slot * 4 + 2] = (min.z + max.z) / 2;
      spheres[slot * 4 + 3] = (min.distanceTo(max) / 2 + margin) * side;
    }
  }

  fill(matrices: Float32Array, slots: ArrayLike<number>, count: number, alpha: number): void {
    for (let index = 0; index < count; index++) {
      const slot = slots[index];
      if (!this.#starts.has(slot)) {
        this.#starts.set(slot, this.#end);
        const { elements } = matrix.fromArray(matrices, index * 16);
        elements[3] = elements[7] = 0;
        this.#writePose(slot, matrix.invert().elements, alpha);
      }
      if (this.#withheld.has(slot)) matrices.fill(0, index * 16, index * 16 + 12);
      matrices[index * 16 + 7] = this.#starts.get(slot) as number;
    }
  }

  dress({ uniforms }: RawShaderMaterial): void {
    Object.assign(uniforms, this.#uniforms);
  }

  boundsOf(slot: number): Box3 | undefined {
    if (!this.#mesh || this.#bonesOf(slot).length === 0) return undefined;
    this.#measure(slot);
    writeDrawnMatrix(this.world.transforms, slot, 1, drawn, 0);
    return box.clone().applyMatrix4(matrix.fromArray(drawn).invert());
  }

  dispose(): void {
    for (const { value } of Object.values(this.#uniforms)) value.dispose();
  }

  /** None, unless they are as many as the mesh was bound to. */
  #bonesOf(slot: number): Bones {
    const bones = this.skins.get(this.world.at(slot) as Entity)?.bones ?? NO_BONES;
    return bones.length * MATRIX_SIZE === this.#tables.inverseBinds?.length ? bones : NO_BONES;
  }

  #weightsOf(slot: number): Record<string, number> | undefined {
    return this.#tables.morphReach && this.morphs.get(this.world.at(slot) as Entity)?.weights;
  }

  /** Sets `box` around the posed entity, in the world. Returns whether it is mirrored. */
  #measure(slot: number): boolean {
    const { world: m, previous, movedIn, epoch } = this.world.transforms;
    const { sphere, morphs = [] } = this.#mesh as GpuMesh;
    const { boneSpheres, inverseBinds = [], morphReach = [] } = this.#tables;
    const bones = this.#bonesOf(slot);
    const weights = this.#weightsOf(slot);
    let swell = 0;
    for (let at = 0; weights && at < morphs.length; at++) swell += Math.abs(weights[morphs[at]] || 0) * morphReach[at];
    const balls = bones.length > 0 ? (boneSpheres as Float32Array) : Float32Array.of(...sphere.center, sphere.radius);
    const { min, max } = box.makeEmpty();
    for (let bone = 0; bone * 4 < balls.length; bone++) {
      if (balls[bone * 4 + 3] < 0) continue;
      const own = bones[bone]?.slot ?? slot;
      const at = own * MATRIX_SIZE;
      let widest = 0;
      // Drawing lags by up to a tick, so the box also covers where the bone was.
      let travel = 0;
      for (let axis = 0, column = at; axis < 3; axis++, column += 3) {
        widest = Math.max(
          widest,
          m[column] * m[column] + m[column + 1] * m[column + 1] + m[column + 2] * m[column + 2],
        );
        travel += Math.abs(m[at + 9 + axis] - previous[at + 9 + axis]);
      }
      const from = bone * MATRIX_SIZE;
      const bound =
        swell && bones.length
          ? swell * Math.hypot(inverseBinds[from], inverseBinds[from + 1], inverseBinds[from + 2])
          : swell;
      const reach = (balls[bone * 4 + 3] + bound) * Math.sqrt(widest) + (movedIn[own] === epoch ? travel : 0);
      const u = balls[bone * 4];
      const v = balls[bone * 4 + 1];
      const w = balls[bone * 4 + 2];
      const x = m[at] * u + m[at + 3] * v + m[at + 6] * w + m[at + 9];
      const y = m[at + 1] * u + m[at + 4] * v + m[at + 7] * w + m[at + 10];
      const z = m[at + 2] * u + m[at + 5] * v + m[at + 8] * w + m[at + 11];
      min.set(Math.min(min.x, x - reach), Math.min(min.y, y - reach), Math.min(min.z, z - reach));
      max.set(Math.max(max.x, x + reach), Math.max(max.y, y + reach), Math.max(max.z, z + reach));
    }
    return isMirrored(m, (bones[0]?.slot ?? slot) * MATRIX_SIZE) !== (bones.length > 0 && isMirrored(inverseBinds, 0));
  }

  /** `toLocal` leads from the world into the entity's space, so that `modelMatrix` keeps its meaning in shaders. */
  #writePose(slot: number, toLocal: readonly number[], alpha: number): void {
    const { parts, morphs = [] } = this.#mesh as GpuMesh;
    const bones = this.#bonesOf(slot);
    const binds = this.#tables.inverseBinds as Float32Array;
    const boneCount = binds ? binds.length / MATRIX_SIZE : 0;
    const poses = this.#reserve(1 + boneCount * 3 + morphs.length);
    const header = this.#end * 4;
    let at = header + 4;
    for (let bone = 0, from = 0; bone < bones.length; bone++, from += MATRIX_SIZE) {
      writeDrawnMatrix(this.world.transforms, bones[bone]?.slot ?? slot, alpha, drawn, 0);
      for (let row = 0; row < 3; row++, at += 4) {
        const a = toLocal[row];
        const b = toLocal[row + 4];
        const c = toLocal[row + 8];
        const x = a * drawn[0] + b * drawn[1] + c * drawn[2];
        const y = a * drawn[4] + b * drawn[5] + c * drawn[6];
        const z = a * drawn[8] + b * drawn[9] + c * drawn[10];
        const w = a * drawn[12] + b * drawn[13] + c * drawn[14] + toLocal[row + 12];
        poses[at] = x * binds[from] + y * binds[from + 1] + z * binds[from + 2];
        poses[at + 1] = x * binds[from + 3] + y * binds[from + 4] + z * binds[from + 5];
        poses[at + 2] = x * binds[from + 6] + y * binds[from + 7] + z * binds[from + 8];
        poses[at + 3] = x * binds[from + 9] + y * binds[from + 10] + z * binds[from + 11] + w;
      }
    }
    for (let bone = bones.length; bone < boneCount; bone++, at += MATRIX_SIZE) poses.set(UNMOVED_ROWS, at);
    const { position } = parts[0].attributes;
    const weights = this.#weightsOf(slot);
    const firstMorph = at;
    for (let morph = 0; weights && morph < morphs.length; morph++) {
      if (!weights[morphs[morph]]) continue;
      poses[at] = morph * position.count * 2;
      poses[at + 1] = weights[morphs[morph]];
      at += 4;
    }
    poses[header] = boneCount;
    poses[header + 1] = (at - firstMorph) / 4;
    this.#end = at / 4;
  }

  /** The texture's numbers, with room for this many more texels. */
  #reserve(texels: number): Float32Array {
    const uniform = this.#uniforms.dioramaPoses;
    const needed = (this.#end + texels) * 4;
    const numbers = uniform.value.image.data as Float32Array;
    if (needed > numbers.length) {
      uniform.value.dispose();
      uniform.value = textureOf(numbers, needed * 1.5);
    }
    uniform.value.needsUpdate = true;
    return uniform.value.image.data as Float32Array;
  }
}
