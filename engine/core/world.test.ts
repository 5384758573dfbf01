import fc from "fast-check";
import { expect, test } from "vitest";
import { createGame, defineComponent, field, Material, Mesh } from "../index.ts";
import { writeDrawnMatrix } from "../render/interpolate.ts";

const Health = defineComponent("health", { points: field.number({ default: 3 }), hits: field.list(field.vec3()) });

test("a child follows its parent, and keeps its place when reparented", () => {
  const { world } = createGame();
  const parent = world.create();
  const child = world.create({ parent });
  child.transform.position.x = 1;
  parent.transform.rotation.y = 90;
  parent.transform.scale.set(2, 2, 2);
  expect(child.transform.worldPosition.distanceTo({ x: 0, y: 0, z: -2 })).toBe(0);
  child.setParent(null);
  expect(child.transform.position.distanceTo({ x: 0, y: 0, z: -2 })).toBe(0);
  expect(() => parent.setParent(parent)).toThrow("inside itself");
});

test("adding a mesh adds a material", () => {
  const entity = createGame().world.create();
  entity.add(Mesh);
  expect(entity.has(Material)).toBe(true);
});

test("a destroyed entity never moves the one that gets its slot", () => {
  const game = createGame();
  const old = game.world.create();
  const { position } = old.transform;
  old.destroy();
  game.step();
  const successor = game.world.create();
  position.x = 5;
  expect(successor.transform.position.x).toBe(0);
});

test("a chain of 10,000 parents moves, is saved and is destroyed", () => {
  const game = createGame();
  const top = game.world.create();
  let last = top;
  for (let i = 0; i < 10_000; i++) {
    last = game.world.create({ parent: last });
    last.transform.position.y = 1;
  }
  const snapshot = game.snapshot();
  top.destroy();
  game.step();
  expect(game.world.entities.size).toBe(0);
  game.restore(snapshot);
  expect(last.transform.worldPosition.y).toBe(10_000);
});

test("drawing glides between ticks, except after a teleport", () => {
  const game = createGame();
  const { transform, slot } = game.world.create();
  const drawnX = (alpha) => {
    const matrix = [];
    writeDrawnMatrix(game.world.transforms, slot, alpha, matrix, 0);
    return matrix[12];
  };
  const run = () => (game.tick === 1 ? transform.position.set(4, 0) : transform.teleport({ x: 100, y: 0, z: 0 }));
  game.tasks.add({ phase: "Update", run });
  game.step();
  expect([0, 0.25, 1].map(drawnX)).toEqual([0, 1, 4]);
  game.step();
  expect(drawnX(0.25)).toBe(100);
});

test("any run of changes, restored and repeated, gives the same states", () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 0, max: 60 }), (seed, restoreAt) => {
      const game = createGame({ seed });
      const { world, random } = game;
      const actions = [
        (entity) => world.create({ parent: entity }).add(Health),
        () => world.create().add(Health, { points: random.next() }),
        (entity) => entity?.destroy(),
        (entity) => entity?.setParent(null),
        (entity) => entity?.transform.rotation.set(random.range(0, 360), 30, 0),
        (entity) => entity?.get(Health).hits.push(entity.transform.worldPosition),
        (entity) => entity && Object.assign(entity, { enabled: !entity.enabled }),
      ];
      game.problems.on((problem) => expect.unreachable(problem.message));
      game.tasks.add({ phase: "Update", run: () => random.pick(actions)(random.pick([...world.entities.values()])) });
      const checksums = (count) => Array.from({ length: count }, () => game.step() && game.checksum());
      checksums(restoreAt);
      const snapshot = game.snapshot();
      const straight = checksums(40);
      game.restore(snapshot);
      expect(checksums(40)).toEqual(straight);
      expect(new Set(straight).size).toBe(40);
    }),
    { seed: 1, numRuns: 30 },
  );
});
