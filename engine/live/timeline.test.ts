import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diorama, mainScene, makeProject, writeAssets } from "../../test-support/projects.mjs";
import { openTimeline } from "../../test-support/timelines.mjs";
import { printReplay } from "../replay/replay.ts";
import { Scripts } from "../script/scripts.ts";

const script = (top, body, fields = "{}") => `import * as d from "diorama";
import { field, Script } from "diorama";
${top}
export default class extends Script(${fields}) { ${body} }`;
const projectWith = (text, files = {}, components = {}) =>
  makeProject({
    "s.ts": text,
    ...files,
    ...mainScene({ a: { components, scripts: [{ source: { asset: "s.ts" } }] } }),
  });
const instance = ({ game }) => game.use(Scripts).attached[0];
const xOf = ({ game }) => game.world.byId("a").transform.position.x;
const moves = (by) => `update() { this.transform.position.x += ${by}; }`;

describe("rewinding gives each tick's state again", () => {
  const cases = [
    ["Math.random", true, script("const base = Math.random();", moves("Math.random() * base"))],
    ["module variables", true, script("let n = 0; const seen = new Map();", moves("seen.set(n++, 1).size + n"))],
    ["static members", true, script("class Count { static n = 0; }", moves("Count.n++"))],
    ["a table of functions", true, script("const by = { one: () => 1 };", moves("by.one()"))],
    [
      "timers and tweens",
      true,
      script(
        "",
        "start() { d.every(this, 0.7, this.go); } go() { d.tween(this, this.transform.position, { x: Math.random() }, 0.5); }",
      ),
    ],
    [
      "sequences",
      true,
      script(
        "",
        "start() { d.sequence(this, this.run()); } *run() { for (let n = 0; ; n++) { this.transform.position.x += n; yield* d.wait(0.1); } }",
      ),
    ],
    ["a module's closure", false, script("const next = ((n) => () => n++)(0);", moves("next()"))],
    ["#private members", false, script("", `#n = 0; ${moves("this.#n++")}`)],
    ["an npm package", false, script('import next from "counter";', moves("next()"))],
  ];
  test.each(cases)("with %s", async (_name, keepsGame, text) => {
    const counter = { "../node_modules/counter/index.js": "let n = 0; module.exports = () => n++;" };
    const timeline = await openTimeline(projectWith(text, counter));
    const first = timeline.game;
    const sums = [first.checksum()];
    for (let tick = 1; tick <= 200; tick++) {
      await timeline.playTo(tick);
      sums.push(first.checksum());
    }
    for (const tick of [130, 0, 61, 199, 60, 200]) {
      await timeline.seek(tick);
      expect([timeline.game.tick, timeline.game.checksum()]).toEqual([tick, sums[tick]]);
    }
    expect([timeline.game === first, timeline.reported, xOf(timeline) !== 0]).toEqual([keepsGame, [], true]);
  });
});

describe("saving a script", () => {
  test("keeps state, and brings new methods, properties, defaults and constants", async () => {
    const version = (step, more) =>
      script(
        `const STEP = ${step}; let total = 0; class Gun { shots = 0; fire() { this.shots += STEP; } }`,
        `gun = new Gun(); roll = Math.random(); label = () => "v${step} " + this.gun.shots; ${more}
         update() { this.gun.fire(); this.total = ++total; }`,
        `{ size: field.number({ default: ${step} }) }`,
      );
    const timeline = await openTimeline(projectWith(version(1, "")));
    await timeline.playTo(10);
    const { roll } = instance(timeline);
    const random = { ...timeline.game.random };
    expect(await timeline.save({ "s.ts": version(100, "fresh = [7];") })).toBeUndefined();
    expect({ ...timeline.game.random }).toEqual(random);
    await timeline.playTo(12);
    expect(instance(timeline)).toMatchObject({ gun: { shots: 210 }, total: 12, roll, fresh: [7], size: 100 });
    expect(instance(timeline).label()).toBe("v100 210");
  });

  test("leaves the past as it was, until it is replayed to here", async () => {
    const timeline = await openTimeline(projectWith(script("", moves(1))));
    await timeline.playTo(100);
    await timeline.save({ "s.ts": script("", moves(10)) });
    await timeline.playTo(200);
    const seen = [];
    for (const tick of [70, 150, 100, 200, 50]) {
      await timeline.seek(tick);
      seen.push(xOf(timeline));
    }
    expect(seen).toEqual([70, 600, 100, 1100, 50]);
    await timeline.playTo(60);
    expect([xOf(timeline), timeline.end]).toEqual([150, 60]);
    await timeline.replayToHere();
    expect([xOf(timeline), timeline.game.tick]).toEqual([600, 60]);
  });

  test("changes nothing if it throws while loading, and revives a script that had thrown", async () => {
    const timeline = await openTimeline(projectWith(script("", moves("this.game.tick > 5 ? null.x : 1"))));
    await timeline.playTo(10);
    await expect(timeline.save({ "s.ts": script('throw new Error("early");', "") })).rejects.toThrow("early");
    await timeline.save({ "s.ts": script("", moves(2)) });
    await timeline.playTo(20);
    expect(xOf(timeline)).toBe(25);
  });

  test("replays instead where state cannot be carried over", async () => {
    const spin = (by) => `import { defineComponent, field } from "diorama";
const Spin = defineComponent("spin", { turns: field.number() }, { feature: (game) => {
  const state = game.state.track("spin", { n: 0 });
  game.tasks.add({ phase: "Update", run() { for (const row of game.store(Spin).rows.values()) row.turns = state.n += ${by}; } });
} });
export default Spin;`;
    const user = (by) =>
      script('import Spin from "./spin.component.ts";', `update() { this.entity.add(Spin); this.by = ${by}; }`);
    const timeline = await openTimeline(projectWith(user(1), { "spin.component.ts": spin(1) }, { spin: {} }));
    const turns = () => [...timeline.game.findStore("spin").rows.values()][0].turns;
    await timeline.playTo(10);
    expect(await timeline.save({ "s.ts": user(2) })).toBeUndefined();
    await timeline.playTo(20);
    expect([turns(), instance(timeline).by]).toEqual([20, 2]);
    expect(await timeline.save({ "spin.component.ts": spin(3) })).toContain("feature");
    expect(turns()).toBe(60);
    expect(await timeline.save({ "s.ts": script("", `#n = 2; ${moves("this.#n")}`) })).toContain("#private");
    expect([xOf(timeline), timeline.reported]).toEqual([40, []]);
  });
});

test("live edits are rewound, saved and replayed, and a changed script is caught at its first tick", async () => {
  const version = (extra) => script("", moves(`this.rate${extra}`), "{ rate: field.number({ default: 1 }) }");
  const project = projectWith(version(""));
  const timeline = await openTimeline(project);
  await timeline.playTo(60);
  await timeline.edit([
    { entity: "a", part: { script: "s.ts" }, name: "rate", value: 2 },
    { entity: "a", part: { component: "transform" }, name: "position", value: [null, 5, null] },
    { entity: "a", part: { component: "light" }, value: {} },
  ]);
  await timeline.playTo(100);
  const checksum = timeline.game.checksum();
  await timeline.seek(30);
  expect(timeline.game.world.byId("a").transform.position.toJSON()).toEqual([30, 0, 0]);
  await timeline.seek(100);
  const { replay, repeats } = await timeline.toReplay();
  const file = join(project, "run.replay");
  writeFileSync(file, printReplay(replay));
  const run = () => diorama("run", project, "--replay", file, "--json");
  expect([repeats, run().json]).toMatchObject([
    true,
    { checksum, problems: [], entities: [{ position: [140, 5, 0] }] },
  ]);
  writeAssets(project, { "s.ts": version(" + (this.game.tick >= 77 ? 1 : 0)") });
  expect(run()).toMatchObject({
    status: 1,
    json: { differsAt: 77, problems: [{ message: expect.stringContaining("at tick 77") }] },
  });
});
