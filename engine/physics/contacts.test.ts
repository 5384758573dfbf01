import { describe, expect, test } from "vitest";
import { BACKENDS, makeWorld, Recorder } from "../../test-support/physics.mjs";
import { Collider, Physics, Script } from "../index.ts";

describe.each(BACKENDS)("contacts on %s", (backend) => {
  test("enter, during and exit reach both sides, with the other's shape name", async () => {
    const { add, attach, drive, run } = makeWorld(backend);
    const gate = attach(
      add(
        "gate",
        [0, 0],
        [
          { name: "left", trigger: true },
          { name: "right", offset: [3, 0, 0], trigger: true },
        ],
      ),
    );
    const walker = drive(add("walker", [-2.05, 0], { name: "feet" }), () =>
      walker.transform.position.add({ x: 0.1, y: 0, z: 0 }),
    );
    await run(80);
    expect(walker.log).toEqual(["enter gate left", "exit gate left", "enter gate right", "exit gate right"]);
    expect(gate.log).toEqual(["enter walker feet", "exit walker feet", "enter walker feet", "exit walker feet"]);
    expect([walker.during, gate.during]).toEqual([40, 40]);
  });

  test("shapes that lie still keep touching, and tiles side by side do not", async () => {
    const { add, attach, run } = makeWorld(backend);
    const middle = attach(add("middle", [0, 0]));
    add("overlapping", [0.5, 0]);
    add("beside", [-1, 0]);
    await run(10);
    expect([middle.log, middle.during]).toEqual([["enter overlapping"], 10]);
  });

  test.each([
    ["destroying", (entity) => entity.destroy()],
    ["disabling", (entity) => Object.assign(entity, { enabled: false })],
    ["disabling the parent of", (entity) => Object.assign(entity.parent, { enabled: false })],
    ["removing the collider of", (entity) => entity.remove(Collider)],
  ])("%s an entity in a trigger gives one exit for every enter", async (_, end) => {
    for (const isInHook of [false, true]) {
      const { game, add, attach, run } = makeWorld(backend);
      const zone = attach(add("zone", [0, 0], { size: [5, 5, 5], trigger: true }));
      const guest = attach(add("guest", [0, 0], {}, { parent: game.world.create() }));
      if (isInHook)
        attach(
          zone.entity,
          class extends Script() {
            onEnter = end;
          },
        );
      await run(5);
      if (!isInHook) end(guest.entity);
      // The newcomer may get the guest's slot.
      await run(1);
      add("newcomer", [50, 0]);
      await run(5);
      expect([zone.log, guest.log]).toEqual([
        ["enter guest", "exit guest"],
        ["enter zone", "exit zone"],
      ]);
    }
  });

  test("editing a shape in a trigger is no exit", async () => {
    const { add, attach, run } = makeWorld(backend);
    const zone = attach(add("zone", [0, 0], { trigger: true }));
    const guest = add("guest", [0.6, 0]);
    await run(3);
    guest.get(Collider).shapes[0].size.x = 2;
    await run(3);
    expect(zone.log).toEqual(["enter guest"]);
    guest.get(Collider).shapes[0].size.x = 0.1;
    await run(1);
    expect(zone.log).toEqual(["enter guest", "exit guest"]);
  });

  test("a scripted bullet hits the nearest thin wall in its first tick, and nothing once it is gone", async () => {
    const { add, attach, run } = makeWorld(backend);
    const [far, near] = [20, 10].map((x) => attach(add("wall", [x, 0], { size: [0.001, 5, 5] })));
    class Bullet extends Script() {
      update() {
        this.transform.position.x += 100;
      }
      onEnter() {
        this.entity.destroy();
      }
    }
    attach(add("bullet", [0, 0], { type: "sphere", radius: 0.01 }), Bullet);
    await run(2);
    expect([near.log, far.log]).toEqual([["enter bullet", "exit bullet"], []]);
  });

  test("two fast objects meet only if they are in one place at one time", async () => {
    for (const [lag, log] of [
      [0, ["enter b", "exit b"]],
      [5, []],
    ]) {
      const { add, drive, run } = makeWorld(backend);
      const a = drive(add("a", [-25, 0], { size: [0.1, 0.1, 0.1] }), () =>
        a.transform.position.add({ x: 50, y: 0, z: 0 }),
      );
      const b = drive(add("b", [0, -25 - lag], { type: "sphere", radius: 0.05 }), () =>
        b.transform.position.add({ x: 0, y: 50, z: 0 }),
      );
      await run(3);
      expect(a.log).toEqual(log);
    }
  });

  test("a teleport crosses nothing, and nor does being placed by start", async () => {
    const { add, attach, run } = makeWorld(backend);
    const wall = attach(add("wall", [0, 0]));
    class Placed extends Script() {
      start() {
        this.transform.position.x = 5;
      }
    }
    const { transform } = attach(add("traveller", [-5, 0]), Placed);
    await run(3);
    transform.teleport({ x: -5, y: 0, z: 0 });
    await run(3);
    expect(wall.log).toEqual([]);
  });

  test("both layers must accept each other", async () => {
    const { add, attach, run } = makeWorld(backend);
    const shot = attach(add("shot", [0, 0], { layer: "shot", collidesWith: ["enemy", "ghost"], trigger: true }));
    add("player", [0, 0], { layer: "player" });
    add("enemy", [0, 0], { layer: "enemy" });
    add("ghost", [0, 0], { layer: "ghost", collidesWith: ["player"] });
    await run(2);
    expect(shot.log).toEqual(["enter enemy"]);
  });

  test("a 2D shape has unlimited depth", async () => {
    const { add, attach, run } = makeWorld(backend);
    const circle = attach(add("circle", [0, 0], { type: "sphere", flat: true, trigger: true }));
    add("deep", [0.9, 0, -9000]);
    add("corner", [0.9, 0.9, 3], { flat: true });
    await run(2);
    expect(circle.log).toEqual(["enter deep"]);
  });

  test("a script that comes later, or is spawned in a trigger, starts before it hears", async () => {
    const { add, attach, drive, run } = makeWorld(backend);
    const zone = add("zone", [0, 0], { trigger: true });
    add("rock", [0.9, 0]);
    await run(5);
    const late = attach(zone);
    class Spawned extends Recorder {
      start() {
        this.log.push("start");
      }
    }
    let spawned = null;
    drive(add("spawner", [9, 9]), () => {
      spawned ??= attach(add("spawned", [-0.9, 0]), Spawned);
    });
    await run(1);
    expect([late.log, spawned.log]).toEqual([
      ["enter rock", "enter spawned"],
      ["start", "enter zone"],
    ]);
  });

  test("rays and overlaps see every move and spawn at once", async () => {
    const { game, add, run, floor } = makeWorld(backend);
    const physics = game.use(Physics);
    await run(1);
    floor({ name: "top", layer: "ground" });
    const ball = add("ball", [0, 3], { type: "sphere" });
    add("mist", [0, 6], { trigger: true });
    add("ramp", [10, 1], { type: "ramp", size: [2, 2, 2] });
    const [above, down] = [
      { x: 0, y: 10 },
      { x: 0, y: -2 },
    ];
    const names = (found) => found.map(({ entity }) => entity.name);
    expect(physics.raycast(above, down).distance).toBeCloseTo(6.5, 8);
    expect(physics.raycast(above, down, { distance: 6 })).toBeUndefined();
    expect(physics.raycast(above, down, { layers: ["ground"] }).colliderName).toBe("top");
    expect(names(physics.raycastAll(above, down, { triggers: true }))).toEqual(["mist", "ball", "floor"]);
    expect(names(physics.raycastAll(above, down, { ignore: ball }))).toEqual(["floor"]);
    expect(names(physics.raycastAll(ball.transform.position, down))).toEqual(["floor"]);
    const { point, normal } = physics.raycast({ x: 10.5, y: 10 }, down);
    expect([point.y, normal.x]).toEqual([expect.closeTo(1.5), expect.closeTo(-Math.SQRT1_2)]);
    expect(names(physics.overlapPoint({ x: 0, y: 6 }))).toEqual(["mist"]);
    expect(names(physics.overlapSphere({ x: 0, y: 1 }, 1.6))).toEqual(["floor", "ball"]);
    expect(names(physics.overlapBox({ x: 0, y: 3, z: 50 }, { x: 1, y: 1 }))).toEqual(["ball"]);
    ball.transform.position.x = 4;
    expect(physics.raycast(above, down).entity.name).toBe("floor");
  });

  test("another component can supply many boxes", async () => {
    const { game, add, run } = makeWorld(backend);
    const Tiles = { name: "tiles", fields: {} };
    const shapes = Array.from({ length: 2000 }, (_, at) => ({ flat: true, offset: [at, -0.5, 0] }));
    game.use(Physics).addShapeSource({ store: game.store(Tiles), shapesOf: () => shapes });
    game.world.create().add(Tiles);
    const crate = add("crate", [1500.3, 1], { flat: true }, { body: {} });
    await run(40);
    expect(crate.transform.position.y).toBeCloseTo(0.5, 1);
  });

  test("an entity at NaN does not hide the others", async () => {
    const { add, attach, run } = makeWorld(backend);
    const zone = attach(add("zone", [0, 0], { trigger: true }));
    const [lost, guest] = [add("lost", [0, 9]), add("guest", [5, 0])];
    await run(2);
    lost.transform.position.x = Number.NaN;
    guest.transform.position.x = 0;
    await run(2);
    expect(zone.log).toEqual(["enter guest"]);
  });
});
