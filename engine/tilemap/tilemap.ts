import { type Component, defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import type { Feature, Game } from "../core/game.ts";
import { Signal } from "../core/signal.ts";
import { Vec2, type Vec3 } from "../core/vector.ts";
import { Physics } from "../physics/components.ts";
import { physicsSettingsOf } from "../physics/settings.ts";
import { Painters } from "../quads/painters.ts";
import { framesOf } from "../render/sheet.ts";
import { TileColliders } from "./colliders.ts";
import type { Tile } from "./row.ts";
import { type CellBox, type StoredRows, TileGrid } from "./tile-grid.ts";
import { TilemapPainter } from "./tilemap-painter.ts";

export const Tilemap = defineComponent(
  "tilemap",
  {
    tileset: field.asset(["image", "sheet"], { help: "An image that is cut into a grid." }),
    cellSize: field.vec2({ default: [1, 1], min: 0.001, step: 0.1, unit: "m" }),
    tint: field.color({ default: "#ffffffff", alpha: true }),
    collision: field.enum(["solid", "trigger", "none"], { help: "The tileset gives each tile its shape." }),
    layer: field.string({ default: "default", label: "Collision layer", when: { collision: ["solid", "trigger"] } }),
    rows: field.data<StoredRows>({ default: {} }),
  },
  { help: "A layer of tiles, painted in the Scene view.", feature: (game): unknown => game.use(Tiles) },
);

const copies = (grids: Map<Entity, TileGrid>): [Entity, TileGrid][] =>
  [...grids].map(([entity, grid]) => [entity, new TileGrid(grid)]);

export class TileService {
  readonly grids = new Map<Entity, TileGrid>();
  /** Made when physics first asks for a grid's shapes. */
  readonly colliders = new WeakMap<TileGrid, TileColliders>();
  /** All of an entity's colliders are out of date. */
  readonly reshaped = new Signal<[Entity]>();
  /** Some of them are. */
  readonly edited = new Signal<[Entity]>();

  constructor(game: Game) {
    const { grids, reshaped } = this;
    const store = game.store(Tilemap);
    const { catalog } = game.resources;
    store.changed.on((entity) => {
      const values = store.rows.get(entity);
      if (values) this.#follow(entity, values);
      else if (grids.delete(entity)) reshaped.emit(entity);
    });
    game.disposed.on(
      catalog.changed.on((ids) => {
        if (!ids.some((id) => catalog.find(id)?.kind === "sheet")) return;
        for (const entity of grids.keys()) reshaped.emit(entity);
      }),
    );
    game.state.trackCustom("tiles", {
      save: () => new Map(copies(grids)),
      load(saved) {
        grids.clear();
        for (const [entity, grid] of copies(saved)) grids.set(entity, grid);
      },
      hash(hash) {
        for (const grid of grids.values()) grid.hashEdits(hash);
      },
    });
    game.use(Physics).addShapeSource({
      store: { rows: store.rows, changed: reshaped },
      edited: this.edited,
      keyedShapesOf: (entity) => {
        const values = store.rows.get(entity) as Component<typeof Tilemap>;
        const isRigid = physicsSettingsOf(game.settings).backend === "rigid";
        const colliders = new TileColliders(gridOf(entity), framesOf(catalog, values.tileset), values, isRigid);
        this.colliders.set(gridOf(entity), colliders);
        return colliders.shapes;
      },
      takeEdits: (entity) => this.colliders.get(gridOf(entity))?.takeEdits() ?? new Map(),
    });
    game.use(Painters).tilemap = (renderer, shown) => new TilemapPainter(renderer, shown, store, grids);
  }

  #follow(entity: Entity, { rows, tileset, cellSize, collision, layer }: Component<typeof Tilemap>): void {
    const grid = this.grids.get(entity) ?? new TileGrid();
    this.grids.set(entity, grid);
    const { stamp, shapeKey } = grid;
    for (const fault of grid.follow(rows ?? {})) entity.game.reportError(fault, "", `On "${entity.name}"`);
    grid.shapeKey = [entity.active, tileset?.asset, cellSize.x, cellSize.y, collision, layer].join();
    if (grid.stamp !== stamp || grid.shapeKey !== shapeKey) this.reshaped.emit(entity);
  }
}

export const Tiles: Feature<TileService> = (game) => new TileService(game);

function gridOf(tilemap: Entity): TileGrid {
  const grid = tilemap.game.use(Tiles).grids.get(tilemap);
  if (!grid) throw new Error(`"${tilemap.name}" has no tilemap component.`);
  return grid;
}

/** The frame's number or the terrain's name in a cell, or null. Cell (0, 0) lies right of and above the entity. */
export function getTile(tilemap: Entity, x: number, y: number): Tile {
  return gridOf(tilemap).get(x, y);
}

/** Null erases. Terrains and colliders follow at once. */
export function setTile(tilemap: Entity, x: number, y: number, tile: Tile): void {
  const grid = gridOf(tilemap);
  const before = grid.cellAt(x, y);
  grid.set(x, y, tile);
  const tiles = tilemap.game.use(Tiles);
  if (tiles.colliders.get(grid)?.noteEdit(y, before, grid.cellAt(x, y))) tiles.edited.emit(tilemap);
}

/** The cells that hold all its tiles. `right` and `top` are just past the last. */
export function tileBounds(tilemap: Entity): CellBox {
  return gridOf(tilemap).bounds;
}

/** The cell that a point of the world is in. */
export function worldToCell(
  tilemap: Entity,
  { x, y, z = tilemap.transform.worldPosition.z }: { x: number; y: number; z?: number },
): Vec2 {
  const { cellSize } = tilemap.get(Tilemap);
  const local = tilemap.transform.toLocal({ x, y, z });
  return new Vec2(Math.floor(local.x / cellSize.x), Math.floor(local.y / cellSize.y));
}

/** The middle of a cell, in the world. */
export function cellToWorld(tilemap: Entity, x: number, y: number): Vec3 {
  const { cellSize } = tilemap.get(Tilemap);
  return tilemap.transform.toWorld({ x: (x + 0.5) * cellSize.x, y: (y + 0.5) * cellSize.y, z: 0 });
}
