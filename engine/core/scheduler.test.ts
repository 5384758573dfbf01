import fc from "fast-check";
import { expect, test } from "vitest";
import { makeGame } from "../../test-support/games.mjs";

function logged(tasks) {
  const game = makeGame();
  const log = [];
  for (const task of tasks) game.tasks.add({ phase: "Update", run: () => log.push(task.name), ...task });
  return { game, log };
}

test("a task with an interval runs after its groups on every sixth tick, and blocks nobody between", async () => {
  const { game, log } = logged([
    { name: "camera", depends: ["Animation"] },
    { name: "animate", group: "Animation", depends: ["Physics"], interval: 0.1 },
    { name: "move", group: "Physics" },
    { name: "collide", group: "Physics" },
  ]);
  for (let tick = 1; tick <= 600; tick++) {
    game.step();
    expect(log.splice(0)).toEqual(["move", "collide", ...(tick % 6 === 0 ? ["animate"] : []), "camera"]);
  }
});

test("phases run in order, Render only when drawing, and dt is the time that a run stands for", async () => {
  const { game, log } = logged([
    { name: "render", phase: "Render" },
    { name: "update", depends: ["Devices"] },
    { name: "input", phase: "Input", group: "Devices" },
  ]);
  game.step();
  expect(log).toEqual(["input", "update"]);
  game.render();
  expect(log.at(-1)).toBe("render");
  let total = 0;
  game.tasks.add({ phase: "Update", interval: 0.5, run: (dt) => (total += dt) });
  await game.stepTo(120);
  expect(total).toBeCloseTo(2);
});

test("any tasks with no cycle run once each, after all that they depend on, and otherwise as created", () => {
  const task = fc.record({ group: fc.nat(5), depends: fc.array(fc.nat(5), { maxLength: 2 }) });
  const property = fc.property(fc.array(task, { maxLength: 10 }), (given) => {
    const tasks = given.map(({ group, depends }, name) => ({
      name,
      group: `${group}`,
      depends: depends.filter((other) => other < group).map(String),
    }));
    const { game, log } = logged(tasks);
    game.step();
    expect(log).toHaveLength(tasks.length);
    for (const [at, name] of log.entries()) {
      const left = tasks.filter((other) => !log.slice(0, at).includes(other.name));
      expect(name).toBe(left.find(({ depends }) => left.every(({ group }) => !depends.includes(group))).name);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a cycle or a wait for a later phase names the tasks, and changes nothing", () => {
  const { game, log } = logged([
    { name: "hen", group: "Hens", depends: ["Eggs"] },
    { name: "paint", phase: "Render", group: "Paint" },
  ]);
  const add = (task) => () => game.tasks.add({ phase: "Update", run() {}, ...task });
  expect(add({ name: "egg", group: "Eggs", depends: ["Hens"] })).toThrow('"hen" waits for "egg" waits for "hen"');
  expect(add({ name: "early", depends: ["Paint"] })).toThrow('"early" in Update cannot wait for "paint"');
  expect(add({ name: "late", phase: "Render", group: "Eggs" })).toThrow('"hen" in Update cannot wait for "late"');
  expect(add({ phase: "update" })).toThrow("Use Input, Update, Render");
  game.step();
  expect(log).toEqual(["hen"]);
});

test("a task that throws is reported by name, and one that is removed stops", () => {
  const { game, log } = logged([{ name: "broken", run: () => null.x }, { name: "sound" }]);
  const remove = game.tasks.add({ phase: "Update", run: () => log.push("once") && remove() });
  game.step();
  game.step();
  expect(log).toEqual(["sound", "once", "sound"]);
  expect(game.reported[0].message).toMatch(/^In broken: /);
});
