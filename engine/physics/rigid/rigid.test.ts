import { describe, expect, test } from "vitest";
import { expectRestoreAndContinue } from "../../../test-support/games.mjs";
import { expectNear, makeWorld } from "../../../test-support/physics.mjs";
import { Body, Character, Joint, Physics } from "../../index.ts";
import { packMesh } from "../../render/mesh-format.ts";

/** A V-shaped valley, 8 m wide and 2 m deep, with its bottom at y = 0. */
function valley() {
  const positions = Float32Array.from([-4, 0, 4].flatMap((x) => [x, Math.abs(x) / 2, -4, x, Math.abs(x) / 2, 4]));
  const index = Uint16Array.of(0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5);
  const facts = { bounds: { min: [-4, 0, -4], max: [4, 2, 4] }, submeshes: [{ start: 0, count: 12 }] };
  const { layout, bytes } = packMesh({ attributes: { position: { array: positions, size: 3 } }, index }, facts);
  return { assets: { valley: { kind: "mesh", data: layout, content: bytes } } };
}

test("a 2D wheel rolls down a slope without slipping, and stays in its plane", async () => {
  const { add, run } = makeWorld("rigid");
  add("slope", [0, 0], { size: [60, 1, 1], flat: true }, { rotation: [0, 0, -15] });
  const wheel = add("wheel", [0, 1.04, 3], { type: "sphere", flat: true }, { body: { spinDrag: 0 } });
  await run(120);
  const { velocity, spin } = wheel.get(Body);
  expect(velocity.x).toBeGreaterThan(3);
  expect((-spin.z * Math.PI * 0.5) / 180).toBeCloseTo(velocity.length(), 1);
  expect(wheel.transform.position.z).toBe(3);
  expectNear(wheel.transform.forward, [0, 0, -1], 1e-6);
});

test("a tilted box topples, and an impulse off its centre spins it", async () => {
  const { game, add, run, floor } = makeWorld("rigid");
  floor();
  const plank = add("plank", [0, 2], { size: [0.4, 3, 1] }, { rotation: [0, 0, 25], body: {} });
  const upright = add("upright", [9, 2], { size: [0.4, 3, 1] }, { rotation: [0, 0, 25], body: { lockRotation: true } });
  const top = add("top", [20, 9], {}, { body: { gravityScale: 0, spinDrag: 0 } });
  game.use(Physics).applyImpulse(top, { x: 0, y: 1 }, { x: 20.5, y: 9 });
  await run(200);
  expect(plank.transform.position.y).toBeCloseTo(0.2, 1);
  expect(upright.transform.rotation.z).toBe(25);
  expectNear(top.get(Body).spin, [0, 0, (3 * 180) / Math.PI], 1);
});

test("a concave polygon holds what falls into it, and rays and triggers see its outline", async () => {
  const { game, add, attach, run } = makeWorld("rigid");
  const points = [
    [-2, 2],
    [-2, -1],
    [2, -1],
    [2, 2],
    [1, 2],
    [1, 0],
    [-1, 0],
    [-1, 2],
  ];
  add("cup", [0, 0], { type: "polygon", points });
  const pill = attach(
    add("pill", [0, 4, 5], { type: "capsule", flat: true, radius: 0.3, height: 1 }, { rotation: [0, 0, 90], body: {} }),
  );
  await run(120);
  expectNear(pill.transform.position, [0, 0.3, 5]);
  expect(pill.log).toEqual(["enter cup"]);
  const physics = game.use(Physics);
  expect(physics.raycast({ x: 0.8, y: 5, z: 40 }, { x: 0, y: -1 }).distance).toBeCloseTo(5, 3);
  expect([0.8, 1.2].map((x) => physics.overlapPoint({ x, y: 1 }).length)).toEqual([0, 1]);
});

test("a mesh is hollow and its hull is not, even for a fast body", async () => {
  const { game, add, run } = makeWorld("rigid", valley());
  add("mesh", [0, 0], { type: "mesh", mesh: "valley" });
  add("hull", [20, 0], { type: "hull", mesh: "valley" });
  add("sheet", [40, 0], { type: "mesh", mesh: "builtin/plane" }, { scale: [8, 1, 8] });
  const balls = [0, 20, 40].map((x) =>
    add("ball", [x, x ? 9 : 0.2], { type: "sphere", radius: 0.1 }, { body: { velocity: [0, x ? -200 : 0, 0] } }),
  );
  const rock = add("rock", [22, 3], { type: "mesh", mesh: "builtin/cylinder" }, { body: {} });
  await run(120);
  expectNear(balls[0].transform.position, [0, 0.11, 0], 0.05);
  expectNear(balls[1].transform.position, [20, 2.1, 0], 0.05);
  expectNear(balls[2].transform.position, [40, 0.1, 0], 0.05);
  expectNear(rock.transform.position, [22, 2.5, 0], 0.05);
  expectNear(game.use(Physics).raycast({ x: 2, y: 5 }, { x: 0, y: -1 }).point, [2, 1, 0], 1e-3);
});

test.each([{ type: "capsule" }, { size: [1, 2, 1] }])(
  "a character walks over meshes and tilted boxes: %j",
  async (figure) => {
    const { add, drive, run } = makeWorld("rigid", valley());
    add("ground", [0, 0], { type: "mesh", mesh: "builtin/plane" }, { scale: [60, 1, 60] });
    add("valley", [4, 0], { type: "mesh", mesh: "valley" });
    add("bridge", [11, 1], { size: [6.4, 0.02, 4] }, { rotation: [0, 0, -18.4] });
    add("wall", [22, 2], { size: [1, 4, 40] }, { rotation: [0, 0.5, 0] });
    const hero = add("hero", [1, 3], figure, { character: {} });
    const character = hero.get(Character);
    await run(60);
    drive(hero, () => character.velocity.set(4, character.velocity.y, 0));
    await run(270, () => expect(character.grounded).toBe(true));
    expectNear(hero.transform.position, [19, 1, 0], 0.15);
    await run(60);
    expectNear(hero.transform.position, [21, 1, 0], 0.05);
  },
);

test("a mesh first used in mid-game restores and continues", async () => {
  await expectRestoreAndContinue(() => {
    const { game, add, drive } = makeWorld("rigid", valley());
    drive(add("ball", [1, 1.2], { type: "sphere" }, { body: {} }), () => {
      if (game.tick === 12) add("mesh", [0, 0], { type: "mesh", mesh: "valley" });
    });
    return game;
  });
});

describe.each([false, true])("joints (2D: %s)", (flat) => {
  test.each(["hinge", "ball"])("a %s keeps a pendulum at its length", async (type) => {
    const { add, run } = makeWorld("rigid");
    const bob = add("bob", [2, 5], { flat }, { body: {}, joint: { type, anchor: [-2, 0, 0] } });
    let leftmost = 2;
    await run(100, () => {
      expect(bob.transform.position.distanceTo({ x: 0, y: 5, z: 0 })).toBeCloseTo(2, 1);
      leftmost = Math.min(leftmost, bob.transform.position.x);
    });
    expect(leftmost).toBeLessThan(-1.5);
  });

  test("limits hold, and a motor can change speed", async () => {
    const { add, run } = makeWorld("rigid");
    const flap = add(
      "flap",
      [2, 5],
      { flat },
      { body: {}, joint: { anchor: [-2, 0, 0], limited: true, limits: [-30, 10] } },
    );
    const joint = { type: "slider", axis: [0, 1, 0], limited: true, limits: [-1, 2], motorSpeed: 1, motorForce: 100 };
    const piston = add("piston", [9, 0], { flat }, { body: {}, joint });
    await run(180);
    expect(flap.transform.rotation.z).toBeCloseTo(-30, 0);
    expectNear(piston.transform.position, [9, 2, 0]);
    piston.get(Joint).motorSpeed = -2;
    await run(60);
    expectNear(piston.transform.position, [9, 0, 0], 0.05);
  });

  test("a car drives on motorised wheels", async () => {
    const { add, run, floor } = makeWorld("rigid");
    floor({ flat });
    const car = add("car", [0, 1], { size: [3, 0.6, 1], flat }, { body: { mass: 5 } });
    const joint = { other: car, motorSpeed: -360, motorForce: 50 };
    const wheels = [-1, 1].flatMap((x) =>
      [-0.8, 0.8]
        .slice(Number(flat))
        .map((z) => add("wheel", [x, -0.5, z], { type: "sphere", flat }, { parent: car, body: {}, joint })),
    );
    await run(180);
    expectNear(car.get(Body).velocity, [Math.PI, 0, 0], 0.1);
    expectNear(wheels.at(-1).transform.position, [1, -0.5, 0.8]);
  });

  test("ropes, springs and welds hold until an end is destroyed", async () => {
    const { add, run } = makeWorld("rigid");
    const beam = add("beam", [0, 10]);
    const hang = (x, joint) =>
      add("load", [x, 9], { flat }, { body: {}, joint: { other: beam, otherAnchor: [x, 0, 0], ...joint } });
    const loads = [
      hang(2, { type: "rope", length: 3 }),
      hang(4, { type: "spring", length: 2, damping: 10 }),
      hang(6, { type: "fixed" }),
    ];
    await run(240);
    expect(loads.map(({ transform }) => transform.position.y)).toEqual([7, 7.9, 9].map((y) => expect.closeTo(y, 1)));
    beam.destroy();
    await run(60);
    for (const { transform } of loads) expect(transform.position.y).toBeLessThan(5);
  });
});
