import { describe, expect, test } from "vitest";
import { BACKENDS, expectNear, makeWorld } from "../../test-support/physics.mjs";
import { Character } from "../index.ts";

/** Each is 0.8 m wide, and stands on its entity's position. */
const FIGURES = {
  box: { size: [0.8, 1.8, 0.8] },
  capsule: { type: "capsule", radius: 0.4, height: 1.8 },
  "2D box": { size: [0.8, 1.8, 0.8], flat: true },
};

const cases = BACKENDS.flatMap((backend) => Object.keys(FIGURES).map((figure) => [backend, figure]));

describe.each(cases)("on %s, a %s character", (backend, figure) => {
  function setUp(speed, start = [0, 0.05]) {
    const world = makeWorld(backend);
    const entity = world.add("hero", start, { ...FIGURES[figure], offset: [0, 0.9, 0] }, { character: {} });
    const character = entity.get(Character);
    const { log } = world.drive(entity, () => {
      character.velocity.x = speed;
    });
    return { ...world, character, log, position: entity.transform.position };
  }

  test("lands, crosses the seams between tiles at full speed, and stops at a wall", async () => {
    const { add, run, character, position } = setUp(3);
    for (let x = -1; x < 9; x++) add("tile", [x, -0.5]);
    add("wall", [8, 2], { size: [1, 4, 4] });
    await run(10);
    await run(110, () => expect(character.grounded).toBe(true));
    expectNear(position, [6, 0, 0], 0.01);
    await run(60);
    expectNear(position, [7.1, 0, 0], 0.01);
    expect([character.ground.name, character.velocity.x]).toEqual(["tile", expect.closeTo(0, 9)]);
  });

  test("jumps, bumps its head and lands", async () => {
    const { add, run, floor, character, position, log } = setUp(0);
    floor();
    add("ceiling", [0, 3.3]);
    await run(20);
    character.velocity.y = 10;
    let peak = 0;
    await run(60, () => {
      peak = Math.max(peak, position.y);
    });
    expect([peak, character.grounded]).toEqual([expect.closeTo(1, 1), true]);
    expect(log).toEqual(["enter floor", "exit floor", "enter ceiling", "exit ceiling", "enter floor"]);
  });

  test("walks over a hill without leaving the ground or slowing", async () => {
    const { add, run, floor, character, position } = setUp(5);
    floor();
    add("up", [4, 1], { type: "ramp", size: [4, 2, 4] });
    add("top", [7, 1], { size: [2, 2, 4] });
    add("down", [10, 1], { type: "ramp", size: [4, 2, 4] }, { rotation: [0, 180, 0] });
    await run(10);
    let peak = 0;
    await run(170, () => {
      expect(character.grounded).toBe(true);
      peak = Math.max(peak, position.y);
    });
    expect(peak).toBeCloseTo(2, 1);
    expectNear(position, [15, 0, 0], 0.1);
  });

  test("stands still on a slope", async () => {
    const { add, run, character, position } = setUp(0, [0, 1]);
    add("slope", [0, 0], { type: "ramp", size: [8, 6, 4] });
    await run(240);
    expectNear(position, [0], 0.001);
    expectNear(character.groundNormal, [-0.6, 0.8, 0]);
  });

  test("cannot climb a steep slope, even by jumping at it", async () => {
    const { add, run, floor, character, position } = setUp(5);
    floor();
    add("cliff", [4, 4], { type: "ramp", size: [4, 8, 4] });
    await run(60);
    expect(position.y).toBeLessThan(0.02);
    await run(200, () => {
      if (character.grounded) character.velocity.y = 4;
      expect(position.y).toBeLessThan(1);
    });
  });

  test.each([0.5, 4])("climbs and descends stairs at %d m/s, but not a tall step", async (speed) => {
    const { add, run, floor, character, position } = setUp(speed);
    floor();
    for (const step of [1, 2, 3]) add("stair", [2.5, 0], { size: [4 - step * 0.6, step * 0.5, 4] });
    add("block", [7, 0], { size: [2, 0.8, 4] });
    await run(10);
    let peak = 0;
    await run(500 / speed, () => {
      expect(character.grounded).toBe(true);
      peak = Math.max(peak, position.y);
    });
    expect(peak).toBeCloseTo(0.75, 1);
    expectNear(position, [5.6, 0, 0]);
  });

  test("jumps up through a one-way platform, stands on it and drops through", async () => {
    const { add, run, floor, character, position } = setUp(0);
    floor();
    add("shelf", [0, 2.4], { size: [4, 0.2, 4], oneWay: true });
    await run(20);
    character.velocity.y = 5;
    await run(80);
    expectNear(position, [0, 0]);
    character.velocity.y = 8;
    await run(100);
    expectNear(position, [0, 2.5]);
    character.dropThrough = true;
    await run(8);
    character.dropThrough = false;
    await run(60);
    expectNear(position, [0, 0]);
  });

  test.each([
    [3, 0],
    [0, 20],
    [2, -20],
  ])("rides a platform moving at (%d, %d)", async (x, y) => {
    const { add, drive, run, character, position } = setUp(0);
    const lift = add("lift", [0, -0.05], { size: [2, 0.1, 2], oneWay: y > 0 });
    await run(20);
    drive(lift, (dt) => lift.transform.position.add({ x, y, z: 0 }, dt));
    await run(60, () => expect(character.ground).toBe(lift));
    expectNear(position, [x, y, 0]);
  });

  test("is pushed by a moving wall, and pushes a crate", async () => {
    const { add, drive, run, floor, position } = setUp(0);
    floor();
    const wall = add("wall", [-3, 2], { size: [0.1, 4, 4] });
    drive(wall, (dt) => wall.transform.position.add({ x: 30, y: 0, z: 0 }, dt));
    await run(20);
    expectNear(position, [7.45, 0, 0]);

    const other = setUp(2);
    other.floor();
    const crate = other.add("crate", [2, 0.5], {}, { body: { lockRotation: true } });
    await other.run(180);
    expect(crate.transform.position.x).toBeGreaterThan(4.5);
    expect(other.position.x).toBeLessThan(crate.transform.position.x - 0.85);
  });

  test("steps out of the ground that it starts in, and never falls through at speed", async () => {
    const { add, run, character, position } = setUp(0, [0, -0.3]);
    add("plank", [0, -0.5]);
    await run(5);
    expectNear(position, [0, 0, 0]);
    position.y = 100;
    character.velocity.y = -5000;
    await run(5);
    expectNear(position, [0, 0, 0]);
  });
});

test.each(BACKENDS)("on %s, a turning platform carries a character round", async (backend) => {
  const { add, drive, run } = makeWorld(backend);
  const disc = add("disc", [0, -0.5], { size: [10, 1, 10] });
  const hero = add("hero", [3, 1.05], { type: "capsule" }, { character: {} });
  await run(20);
  drive(disc, () => disc.transform.rotation.add({ x: 0, y: 1.5, z: 0 }));
  await run(60);
  expectNear(hero.transform.position, [0, 1, -3], 0.03);
});
