import { Box3, type IUniform, Matrix4, Mesh, type RawShaderMaterial, Sphere, Vector2, Vector3 } from "three";
import { parseColor } from "../core/color.ts";
import type { Component } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Store } from "../core/store.ts";
import { createFlatMaterial } from "../quads/materials.ts";
import type { Painter, Shown } from "../quads/painters.ts";
import { Picture } from "../quads/picture.ts";
import { createQuadGeometry } from "../quads/quad-geometry.ts";
import type { Quads } from "../quads/quads.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";
import type { Pass, PassKind } from "../render/pass.ts";
import type { Renderer } from "../render/renderer.ts";
import { Chunk, chunkAreas } from "./chunks.ts";
import { TILE_FRAGMENT, TILE_VERTEX } from "./glsl.ts";
import { MAX_TERRAINS } from "./row.ts";
import type { CellBox, TileGrid } from "./tile-grid.ts";
import type { Tilemap } from "./tilemap.ts";
import { layoutOf } from "./tileset.ts";

interface Layer {
  values: Component<typeof Tilemap>;
  grid: TileGrid;
  picture: Picture;
  tilesetId: string | undefined;
  chunks: Map<string, Chunk>;
  /** Of the grid, when it had this stamp. */
  bounds: CellBox;
  stamp: number;
}

const UNIFORMS = "toClip area origin snap cells tileset terrains firstFrame tint stride columns frameCount slot";

function boxOf({ left, bottom, right, top }: CellBox): Box3 {
  return new Box3(new Vector3(left, bottom, 0), new Vector3(right, top, 0));
}

function tilesetUniforms({ picture: { sheet, texture }, grid, values }: Layer): Record<string, unknown> {
  const { width, height } = sheet.info;
  const [first] = sheet.frames;
  const { columns, strideX, strideY } = layoutOf(sheet);
  const terrains = new Int32Array(MAX_TERRAINS * 3);
  for (const [at, name] of grid.terrains.entries()) {
    const terrain = sheet.tileset?.terrains.find((other) => other.name === name);
    terrains.set(terrain ? [terrain.first, terrain.block === "4x4" ? 4 : 3, terrain.corners] : [-1], at * 3);
  }
  return {
    tileset: texture,
    terrains,
    firstFrame: [first.x / width, first.y / height, first.width / width, first.height / height],
    stride: [strideX / width, strideY / height],
    columns,
    frameCount: sheet.frames.length,
    tint: parseColor(values.tint),
  };
}

export class TilemapPainter implements Painter {
  readonly #layers = new Map<Entity, Layer>();
  readonly #geometry = createQuadGeometry(1, false);
  readonly #uniforms = Object.fromEntries(UNIFORMS.split(" ").map((name): [string, IUniform] => [name, { value: 0 }]));
  readonly #materials = new Map<PassKind, RawShaderMaterial>();
  #shownSlots: number[] = [];

  constructor(
    private readonly renderer: Renderer,
    private readonly shown: Shown,
    private readonly store: Store<typeof Tilemap.fields>,
    private readonly grids: ReadonlyMap<Entity, TileGrid>,
  ) {}

  prepare(): void {
    const slots = [...this.store.rows.keys()].filter(({ active }) => active).map(({ slot }) => slot);
    for (const slot of this.#shownSlots) if (!slots.includes(slot)) this.shown.delete(slot);
    for (const slot of slots) this.shown.add(slot);
    this.#shownSlots = slots;
    for (const [entity, values] of this.store.rows) {
      const grid = this.grids.get(entity) as TileGrid;
      const old = this.#layers.get(entity);
      const tilesetId = values.tileset?.asset;
      const picture = old && old.tilesetId === tilesetId ? old.picture : new Picture(this.renderer, values.tileset);
      if (picture !== old?.picture) old?.picture.dispose();
      const bounds = old?.stamp === grid.stamp ? old.bounds : grid.bounds;
      const chunks = old?.chunks ?? new Map();
      this.#layers.set(entity, { values, grid, picture, tilesetId, chunks, bounds, stamp: grid.stamp });
    }
    for (const entity of this.#layers.keys()) if (!this.store.rows.has(entity)) this.#drop(entity);
  }

  paint(pass: Pass, quads: Quads, slots: Int32Array, from: number, to: number): void {
    const { world } = this.renderer.game;
    quads.split();
    for (const slot of slots.subarray(from, to)) {
      const layer = this.#layers.get(world.at(slot) as Entity);
      if (!layer?.picture.texture) continue;
      const toWorld = new Matrix4();
      writeDrawnMatrix(world.transforms, slot, pass.alpha, toWorld.elements, 0);
      toWorld.scale(new Vector3(layer.values.cellSize.x, layer.values.cellSize.y, 1));
      const { projectionMatrix, matrixWorldInverse } = pass.camera;
      const toClip = projectionMatrix.clone().multiply(matrixWorldInverse).multiply(toWorld);
      const shared = { ...tilesetUniforms(layer), toClip, slot };
      for (const { x, y, ...area } of chunkAreas(layer.bounds)) {
        const { center, radius } = boxOf(area).applyMatrix4(toWorld).getBoundingSphere(new Sphere());
        if (!pass.sees(center, radius)) continue;
        const chunk = layer.chunks.get(`${x} ${y}`) ?? new Chunk(x, y);
        layer.chunks.set(`${x} ${y}`, chunk);
        chunk.follow(layer.grid);
        const own = { cells: chunk.texture, origin: [x, y], area: [area.left, area.bottom, area.right, area.top] };
        pass.objects.push(this.#meshWith(pass, { ...shared, ...own }));
      }
    }
  }

  boundsOf(entity: Entity): Box3 | undefined {
    const layer = this.#layers.get(entity);
    if (!layer || layer.bounds.left === layer.bounds.right) return undefined;
    const { x, y } = layer.values.cellSize;
    return boxOf(layer.bounds).applyMatrix4(new Matrix4().makeScale(x, y, 1));
  }

  dispose(): void {
    for (const entity of this.#layers.keys()) this.#drop(entity);
    for (const part of [this.#geometry, ...this.#materials.values()]) part.dispose();
  }

  #meshWith({ kind, camera }: Pass, values: Record<string, unknown>): Mesh {
    const { renderer } = this;
    const uniforms = this.#uniforms;
    const material =
      this.#materials.get(kind) ?? createFlatMaterial(renderer, kind, [TILE_VERTEX, TILE_FRAGMENT], uniforms);
    this.#materials.set(kind, material);
    const onBeforeRender = (): void => {
      for (const name in values) uniforms[name].value = values[name];
      uniforms.snap.value = new Vector2().addScaledVector(
        renderer.uniforms.resolution.value,
        camera.userData.isCrisp ? 0.5 : 0,
      );
      material.uniformsNeedUpdate = true;
    };
    return Object.assign(new Mesh(this.#geometry, material), { frustumCulled: false, onBeforeRender });
  }

  #drop(entity: Entity): void {
    const { picture, chunks } = this.#layers.get(entity) as Layer;
    picture.dispose();
    for (const { texture } of chunks.values()) texture.dispose();
    this.#layers.delete(entity);
  }
}
