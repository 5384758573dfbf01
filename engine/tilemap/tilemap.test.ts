import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { runningValues } from "../core/values.ts";
import {
  Body,
  Character,
  cellToWorld,
  getTile,
  Physics,
  Script,
  setTile,
  Tilemap,
  tileBounds,
  worldToCell,
} from "../index.ts";
import { RigidPhysics } from "../physics/rigid/rigid.ts";
import { framesOf } from "../render/sheet.ts";
import { cutSheet, slicingFields } from "../sprite/slicing.ts";
import { TileColliders } from "./colliders.ts";
import { TileGrid } from "./tile-grid.ts";
import { Tiles } from "./tilemap.ts";

const size = { width: 64, height: 64, pixelsPerUnit: 16 };
const shapes = ["none", "oneWay", "rampUp", "rampDown"].map((shape, at) => ({ frame: at + 1, shape }));
const sheet = cutSheet(size, runningValues(slicingFields, { sheet: "grid", cell: [16, 16], shapes }));
const assets = {
  "tiles.png": { kind: "image", data: size },
  tiles: { kind: "sheet", data: { ...sheet, image: { asset: "tiles.png" } } },
};

function level(rows, entities = {}, options = {}) {
  const map = { name: "Map", components: { tilemap: { tileset: { asset: "tiles" }, rows } } };
  const game = makeGame({ assets, entities: { map, ...entities }, ...options });
  return { game, map: game.world.byId("map") };
}

test("what is set is read back, and survives being stored", () => {
  const tile = fc.oneof(fc.nat(40), fc.constantFrom(null, "grass", "глина"));
  const write = fc.tuple(
    fc.integer({ min: -9, max: 9 }),
    fc.integer({ min: -2, max: 2 }),
    tile,
    fc.integer({ min: 1, max: 5 }),
  );
  const property = fc.property(fc.array(write), (writes) => {
    const [grid, again, expected] = [new TileGrid(), new TileGrid(), new Map()];
    for (const [x, y, tile, count] of writes) {
      grid.set(x, y, tile, count);
      for (let at = x; at < x + count; at++) expected.set(`${at} ${y}`, tile);
    }
    expect(again.follow(grid.toStored())).toEqual([]);
    for (let x = -10; x < 15; x++) {
      for (let y = -2; y <= 2; y++)
        for (const each of [grid, again]) expect(each.get(x, y)).toBe(expected.get(`${x} ${y}`) ?? null);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});

test("an edit rewrites only its own row, and rows stand from the top down", () => {
  const grid = new TileGrid();
  grid.follow({ "y=0": "5  5 5", "y=-1": "@-2 grass*6" });
  grid.set(2, 1, 7);
  grid.set(0, -1, null);
  expect(Object.entries(grid.toStored())).toEqual([
    ["y=1", "@2 7"],
    ["y=0", "5  5 5"],
    ["y=-1", "@-2 grass*2 . grass*3"],
  ]);
});

test.each([
  [{ "y=0": "1*x" }, '"1*x" has no whole count'],
  [{ "y=0": "1*999999999" }, "Cells are whole numbers from -4096 to 4096"],
  [{ "y=0": "1,2" }, '"1,2" is no tile'],
  [{ top: "1" }, "A row is written"],
])("the damaged row %j is named, and the others still load", (rows, cause) => {
  const { game, map } = level({ ...rows, "y=5": "3" });
  expect(game.reported.map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
  expect(getTile(map, 0, 5)).toBe(3);
});

test("cells convert to and from the world, and scripts' tiles collide at once", () => {
  const { game, map } = level({ "y=0": "0 0" });
  map.transform.position.set(10, 0, 0);
  map.get(Tilemap).cellSize.set(2, 2);
  expect(worldToCell(map, { x: 9.9, y: 2.1 })).toMatchObject({ x: -1, y: 1 });
  expect(cellToWorld(map, -1, 1)).toMatchObject({ x: 9, y: 3 });
  const top = () => game.use(Physics).raycast({ x: 11, y: 20, z: 0 }, { x: 0, y: -1, z: 0 })?.point.y;
  expect(top()).toBeCloseTo(2);
  setTile(map, 0, 3, "rock");
  expect([top(), tileBounds(map)]).toEqual([8, { left: 0, bottom: 0, right: 2, top: 4 }]);
  expect(() => setTile(map, 0.5, 0, 1)).toThrow("is no cell");
});

test("touching solid tiles become one box, whatever they show", () => {
  const { game, map } = level({ "y=1": "0 5 grass*3 1", "y=0": "6*5" });
  const values = map.get(Tilemap);
  const frames = framesOf(game.resources.catalog, values.tileset);
  const { shapes } = new TileColliders(game.use(Tiles).grids.get(map), frames, values);
  expect([...shapes.values()]).toMatchObject([{ offset: [2.5, 1, 0], size: [5, 2, 1] }]);
});

test("edits leave the same colliders as a fresh start", () => {
  const tile = fc.constantFrom(0, 0, 0, 0, null, null, 2, 3);
  const edit = fc.tuple(fc.integer({ min: -1, max: 3 }), fc.integer({ min: -1, max: 5 }), tile);
  const values = { collision: "solid", layer: "default", cellSize: { x: 1, y: 1 } };
  const property = fc.property(fc.array(fc.array(edit), { minLength: 8 }), fc.boolean(), (ticks, hasSlabs) => {
    const grid = new TileGrid();
    for (let y = 0; y < 5; y++) grid.set(0, y, 0, 3);
    const colliders = new TileColliders(grid, sheet, values, hasSlabs);
    const shapes = new Map(colliders.shapes);
    for (const edits of ticks) {
      for (const [x, y, tile] of edits) {
        const before = grid.cellAt(x, y);
        grid.set(x, y, tile);
        colliders.noteEdit(y, before, grid.cellAt(x, y));
      }
      for (const [key, shape] of colliders.takeEdits()) shape ? shapes.set(key, shape) : shapes.delete(key);
      expect(shapes).toEqual(new TileColliders(grid, sheet, values, hasSlabs).shapes);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

describe.each(["arcade", "rigid"])("on the %s back end", (backend) => {
  const options = { settings: { physics: { backend } }, features: backend === "rigid" ? [RigidPhysics] : [] };
  const box = (position, more) => ({
    components: {
      transform: { position },
      collider: { friction: 0, shapes: [{ flat: true, size: [0.8, 0.8, 1] }] },
      ...more,
    },
  });

  test("a box slides along a floor, and down a wall of uneven rows, without snagging", async () => {
    const wall = Object.fromEntries(Array.from({ length: 30 }, (_, y) => [`y=${y + 1}`, `@50 0*${1 + (y % 3)}`]));
    const entities = {
      slider: box([1, 1.4, 0], { body: { velocity: [10, 0, 0] } }),
      faller: box([49.6, 30, 0], { body: {} }),
    };
    const { game } = level({ ...wall, "y=0": "0 5 6 ".repeat(10) }, entities, options);
    const [slider, faller] = ["slider", "faller"].map(game.world.byId);
    while (game.tick < 120) {
      faller.get(Body).velocity.x = 3;
      await game.stepTo(game.tick + 1);
    }
    expect(slider.get(Body).velocity.x).toBeCloseTo(10, 1);
    expect(faller.get(Body).velocity.y).toBeLessThan(-19);
  });

  test("a character walks over ramps, through decoration, and jumps up through a one-way tile", async () => {
    const rows = { "y=2": "@9 2*3", "y=1": "@2 1 3 0 4", "y=0": "0*14" };
    const { game } = level(rows, { hero: box([0.5, 1.4, 0], { character: {} }) }, options);
    const hero = game.world.byId("hero");
    const heights = new Map();
    while (hero.transform.position.x < 10 && game.tick < 300) {
      hero.get(Character).velocity.x = 4;
      await game.stepTo(game.tick + 1);
      heights.set(Math.round(hero.transform.position.x * 2) / 2, hero.transform.position.y);
    }
    expect([1.5, 4.5, 8].map((x) => heights.get(x).toFixed(1))).toEqual(["1.4", "2.4", "1.4"]);
    expect(heights.get(6)).toBeGreaterThan(1.42);
    expect(heights.get(6)).toBeLessThan(2);
    hero.get(Character).velocity.set(0, 8, 0);
    await game.stepTo(game.tick + 120);
    expect(hero.transform.position.y).toBeCloseTo(3.4, 1);
  });

  test("resting bodies and still triggers notice tiles that come and go", async () => {
    const log = [];
    class Builder extends Script({}) {
      update() {
        const map = this.game.world.byId("map");
        if (this.game.tick === 150) setTile(map, 1, 0, null);
        if (this.game.tick === 160) setTile(map, 8, 1, 0);
        if (this.game.tick === 170) setTile(map, 8, 1, null);
      }
      onEnter() {
        log.push(`enter ${this.game.tick}`);
      }
      onExit() {
        log.push(`exit ${this.game.tick}`);
      }
    }
    const entities = {
      crate: box([1.5, 1.5, 0], { body: {} }),
      other: box([4.5, 1.5, 0], { body: {} }),
      zone: {
        ...box([8.5, 1.5, 0], { collider: { shapes: [{ size: [0.5, 0.5, 0.5], trigger: true }] } }),
        scripts: [{ source: { asset: "builder.ts" } }],
      },
    };
    const make = () =>
      level({ "y=0": "0*10", "y=-2": "0*10" }, entities, { ...options, scripts: { "builder.ts": Builder } }).game;
    const { world } = await expectRestoreAndContinue(make, { ticks: 210, at: [149, 150, 165] });
    expect(log.slice(0, 2)).toEqual(["enter 160", "exit 170"]);
    expect(world.byId("crate").transform.position.y).toBeCloseTo(-0.6, 1);
    expect(world.byId("other").transform.position.y).toBeCloseTo(1.4, 1);
  });

  test("a game that digs restores and continues", async () => {
    class Dig extends Script({}) {
      update() {
        if (this.game.tick % 12 === 0) setTile(this.entity.game.world.byId("map"), 1, 1 - this.game.tick / 12, null);
      }
    }
    const hero = { ...box([1.5, 1.4, 0], { character: {} }), scripts: [{ source: { asset: "dig.ts" } }] };
    const rows = { "y=0": "0*3", "y=-1": "0*3", "y=-2": "0*3", "y=-9": "0*3" };
    const game = await expectRestoreAndContinue(
      () => level(rows, { hero }, { ...options, scripts: { "dig.ts": Dig } }).game,
    );
    expect(game.world.byId("hero").transform.position.y).toBeLessThan(-1);
  });
});
