import { describe, expect, test } from "vitest";
import { expectRestoreAndContinue } from "../../test-support/games.mjs";
import { BACKENDS, expectNear, makeWorld, Recorder } from "../../test-support/physics.mjs";
import { Body, Character, Collider, Physics, Script } from "../index.ts";

const WEIGHTLESS = { gravity: [0, 0, 0] };

describe.each(BACKENDS)("bodies on %s", (backend) => {
  test("a body falls through triggers, lands once, and falls again when the floor goes", async () => {
    const { add, attach, run, floor } = makeWorld(backend);
    const ground = floor();
    add("cloud", [0, 3], { trigger: true });
    const crate = attach(add("crate", [0, 5], {}, { body: {} }));
    await run(240);
    expectNear(crate.transform.position, [0, 0.5, 0]);
    expect(crate.log).toEqual(["enter cloud", "exit cloud", "enter floor"]);
    ground.destroy();
    await run(60);
    expect(crate.transform.position.y).toBeLessThan(-4);
  });

  test("a 2D stack stands for ten seconds, each box in its own plane", async () => {
    const { add, run, floor } = makeWorld(backend);
    floor({ flat: true });
    const boxes = Array.from({ length: 10 }, (_, at) =>
      add("box", [(at % 2) * 0.05, 0.52 + at * 1.02, at * 7], { flat: true }, { body: {} }),
    );
    await run(600);
    for (const [at, box] of boxes.entries()) {
      expectNear(box.transform.position, [(at % 2) * 0.05, 0.5 + at], 0.05);
      expect(box.transform.position.z).toBe(at * 7);
      expectNear(box.get(Body).velocity, [0, 0, 0]);
    }
  });

  test("2D and 3D bodies rest on each other's ground at any depth", async () => {
    const { add, run, floor } = makeWorld(backend);
    floor({ size: [4, 1, 4], flat: true });
    add("plinth", [10, -0.5, 40], { size: [4, 1, 4] });
    const ball = add("ball", [0, 2, -60], { type: "sphere" }, { body: {} });
    const circle = add("circle", [10, 2], { type: "sphere", flat: true }, { body: {} });
    await run(120);
    expectNear(ball.transform.position, [0, 0.5, -60]);
    expectNear(circle.transform.position, [10, 0.5, 0]);
  });

  test.each([false, true])("bounce, friction, mass and impulses (2D: %s)", async (flat) => {
    const { game, add, attach, run, floor } = makeWorld(backend);
    floor({ flat });
    const ball = attach(add("ball", [-10, 4.5], { type: "sphere", flat }, { body: {}, collider: { bounce: 0.5 } }));
    const rough = add("rough", [0, 0.5], { flat }, { body: { velocity: [4, 0, 0] } });
    const smooth = add("smooth", [10, 0.5], { flat }, { body: { velocity: [4, 0, 0] }, collider: { friction: 0 } });
    const heavy = add("heavy", [0, 9], { type: "sphere", flat }, { body: { mass: 3, gravityScale: 0 } });
    const light = add("light", [2, 9], { type: "sphere", flat }, { body: { gravityScale: 0 } });
    game.use(Physics).applyImpulse(heavy, { x: 12, y: 0 });
    let peak = 0;
    await run(120, () => {
      if (ball.log.length > 0) peak = Math.max(peak, ball.transform.position.y - 0.5);
    });
    expect(Math.abs(peak - 1)).toBeLessThan(0.15);
    expectNear(rough.transform.position, [16 / 9.81], 0.1);
    expectNear(smooth.transform.position, [18], 0.1);
    for (const entity of [heavy, light]) expectNear(entity.get(Body).velocity, [3, 0, 0], 0.05);
  });

  test("layers and one-way shapes decide what stops a body", async () => {
    const { add, run, floor } = makeWorld(backend);
    floor();
    add("net", [0, 3], { size: [4, 0.2, 4], collidesWith: ["fish"] });
    add("shelf", [10, 3], { size: [4, 0.2, 4], oneWay: true });
    const fish = add("fish", [-1, 5], { layer: "fish" }, { body: {} });
    const stone = add("stone", [1, 5], { size: [0.1, 0.1, 0.1] }, { body: { velocity: [0, -100, 0] } });
    const jumper = add("jumper", [10, 1], {}, { body: { velocity: [0, 10, 0] } });
    await run(180);
    expect([fish, stone, jumper].map(({ transform }) => transform.position.y)).toEqual(
      [3.6, 0.05, 3.6].map((y) => expect.closeTo(y, 1)),
    );
  });

  test("a body rides a scripted platform", async () => {
    const { add, drive, run } = makeWorld(backend);
    const lift = drive(add("lift", [0, -0.5], { size: [6, 1, 6] }), (dt) =>
      lift.transform.position.add({ x: 1, y: 1, z: 0 }, dt),
    );
    const crate = add("crate", [0, 0.5], {}, { body: {} });
    await run(180);
    expectNear(crate.transform.position, [2.95, 3.5, 0], 0.1);
  });

  describe.each([
    { type: "box", size: [0.04, 0.04, 0.04] },
    { type: "sphere", radius: 0.02 },
  ])("a fast $type", (bullet) => {
    const cases = [20, 77, 300, 1000].flatMap((speed) => [false, true].map((flat) => [speed, flat]));

    test.each(cases)("never passes a thin wall at %d m/s (2D: %s)", async (speed, flat) => {
      for (const kind of ["fixed", "scripted", "body"]) {
        const { add, attach, drive, run } = makeWorld(backend, WEIGHTLESS);
        const wall = add("wall", [0, 0], { size: [0.01, 8, 8], flat }, kind === "body" ? { body: { mass: 1000 } } : {});
        if (kind === "scripted") drive(wall, (dt) => wall.transform.position.add({ x: -60, y: 0, z: 0 }, dt));
        const shot = attach(add("shot", [-10.3, 0], { ...bullet, flat }, { body: { velocity: [speed, 0, 0] } }));
        await run(40, () => expect(shot.transform.position.x, kind).toBeLessThan(wall.transform.position.x));
        expect(shot.log[0], kind).toBe("enter wall");
      }
    });

    test.each(cases)("never passes another at %d m/s (2D: %s)", async (speed, flat) => {
      const { add, attach, run } = makeWorld(backend, WEIGHTLESS);
      const a = attach(add("a", [-10.3, 0], { ...bullet, flat }, { body: { velocity: [speed, 0, 0] } }));
      const b = add("b", [10, 0], { ...bullet, flat }, { body: { velocity: [-speed, 0, 0] } });
      await run(40, () => expect(a.transform.position.x).toBeLessThan(b.transform.position.x));
      expect(a.log[0]).toBe("enter b");
    });
  });

  test("fast bodies in a row do not hit each other", async () => {
    const { add, attach, run } = makeWorld(backend, WEIGHTLESS);
    const row = [0, 2, 4].map((x) => attach(add("shot", [x, 0], {}, { body: { velocity: [300, 0, 0] } })));
    await run(6);
    for (const [at, { transform, log }] of row.entries())
      expect([transform.position.x, log]).toEqual([expect.closeTo(30 + at * 2), []]);
  });

  test("a body under a moved, scaled and mirrored parent keeps its scale", async () => {
    const { game, add, run, floor } = makeWorld(backend);
    floor();
    const parent = game.world.create();
    parent.transform.setPose({ position: [3, 1, 0], rotation: [0, 90, 0], scale: [2, 2, 2] });
    const crate = add("crate", [0, 2], {}, { parent, scale: [1, -1, 1], body: {} });
    add("handle", [0, 0.3], { size: [0.6, 0.6, 0.6] }, { parent: crate, scale: [0.5, 0.5, 0.5] });
    await run(150);
    expectNear(crate.transform.worldPosition, [3, 1, 0]);
    expectNear(crate.transform.up, [0, -1, 0]);
    expect(crate.transform.scale.toJSON()).toEqual([1, -1, 1]);
  });

  test.each([
    ["the lowest box is destroyed", ({ boxes }) => boxes[0].destroy(), [0, 1.5]],
    ["the floor is lowered", ({ ground }) => ground.transform.teleport({ x: 0, y: -1.5, z: 0 }), [0, 1.5]],
    ["the floor is made thinner", ({ ground }) => ground.transform.scale.set(1, 0.2, 1), [0, 2.1]],
    ["the top box is put aside", ({ boxes }) => boxes[2].transform.position.set(5, 2.5, 0), [5, 0.5]],
    ["the top box is kicked", ({ boxes }) => boxes[2].get(Body).velocity.set(0, 20, 0), [0, 2.5 + 20 - 4.9]],
    ["gravity turns", ({ game }) => game.use(Physics).gravity.set(0, 2, 0), [0, 3.5]],
    ["the top box floats", ({ boxes }) => Object.assign(boxes[2].get(Body), { gravityScale: -0.204 }), [0, 3.5]],
    ["a paddle sweeps it off", ({ paddle }) => Object.assign(paddle, { speed: 30 }), [25, undefined]],
  ])("a stack that has come to rest moves when %s", async (_name, disturb, [x, y]) => {
    const make = () => {
      const { game, add, attach, floor } = makeWorld(backend);
      const ground = floor();
      const boxes = [0.5, 1.5, 2.5].map((height) => add(`at ${height}`, [0, height], {}, { body: {} }));
      class Paddle extends Script() {
        speed = 0;
        update(dt) {
          if (this.game.tick === 200) disturb({ game, ground, boxes, paddle: this });
          this.transform.position.x += this.speed * dt;
        }
      }
      attach(add("paddle", [-3, 2.6], { size: [1, 0.5, 4] }), Paddle);
      return game;
    };
    const { world } = await expectRestoreAndContinue(make, { ticks: 259, at: [3, 199, 200] });
    const { position } = [...world.entities.values()].find(({ name }) => name === "at 2.5").transform;
    if (y === undefined) expect(position.x).toBeGreaterThan(x);
    else expectNear(position, [x, y], 0.2);
  });

  test("a busy world restores and continues with equal checksums", async () => {
    const make = () => {
      const { game, add, attach, floor } = makeWorld(backend);
      class Rain extends Recorder {
        update() {
          const { random, tick } = this.game;
          this.transform.position.x = (tick % 40) / 10 - 2;
          const shape = { type: ["box", "sphere", "capsule"][tick % 3], flat: tick % 4 === 0, name: `at ${tick}` };
          const body = { velocity: [0, tick % 7 ? -3 : -90, 0], spin: [0, 0, 100] };
          if (tick % 5 === 0) attach(add("drop", [random.next() * 6 - 3, 4], shape, { body }), Drop);
          if (tick === 45) this.entity.get(Collider).shapes[0].size.x = 3;
          if (tick === 55) this.game.use(Physics).gravity.x = 1;
          this.seen = this.game.use(Physics).raycast({ x: 0.2, y: 9 }, { x: 0, y: -1 })?.entity;
        }
      }
      class Drop extends Recorder {
        update() {
          if (this.during > 50) this.entity.destroy();
        }
      }
      class Runner extends Script() {
        update() {
          const character = this.entity.get(Character);
          character.velocity.x = 4;
          if (character.grounded && this.game.tick % 30 === 0) character.velocity.y = 4;
          if (this.transform.position.x > 2) this.transform.teleport({ x: -4, y: 1, z: 0 });
        }
      }
      attach(floor());
      attach(add("zone", [0, 1], { size: [3, 1, 3], trigger: true }));
      attach(add("paddle", [0, 2.5], { size: [1, 0.2, 1] }), Rain);
      attach(add("runner", [-3, 1], { type: "capsule" }, { character: {} }), Runner);
      add("bob", [-8, 2], {}, { body: {}, ...(backend === "rigid" && { joint: { anchor: [1, 1, 0] } }) });
      return game;
    };
    await expectRestoreAndContinue(make, { ticks: 100, at: [0, 1, 45, 71] });
  });
});

test("arcade says once that joints need the rigid back end", async () => {
  const { game, add } = makeWorld("arcade");
  add("door", [0, 0], {}, { body: {}, joint: {} });
  await game.stepTo(3);
  expect(game.reported).toEqual([expect.objectContaining({ severity: "warning", path: "../diorama.json" })]);
});
