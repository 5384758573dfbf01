import { expect, test } from "vitest";
import { diorama, mainScene, makeProject } from "../../test-support/projects.mjs";

const scene = (name) => ({ version: 1, entities: { [name]: { name } } });
const withScript = (asset) => mainScene({ a: { name: "Runner", scripts: [{ source: { asset } }] } });
const run = (files, ticks = 3) => diorama("run", makeProject(files), "--ticks", `${ticks}`, "--json").json;

test("a build holds the scenes that scripts, their helpers and their data name, whole or put together", () => {
  const { logs, entities, problems } = run({
    ...withScript("scripts/go.ts"),
    "scripts/go.ts": `import { changeScene, Script } from "diorama";
      import { BOSS } from "./places";
      import world from "./world.json";
      export default class extends Script() {
        start() {
          const n = this.game.tick;
          for (const path of [BOSS, world.shop, "caves/" + n + ".scene", \`levels/l\${n}.scene\`]) changeScene(this, path);
          console.log(this.game.resources.catalog.entries.filter(({ kind }) => kind === "scene").length);
        }
        onDestroy() { return "scenes/typo.scene"; }
      }`,
    "scripts/places.ts": 'export const BOSS = "boss.scene"; export default Object.freeze({ n: 1 });',
    "scripts/world.json": { shop: "shop.scene" },
    ...Object.fromEntries(
      ["boss", "shop", "caves/1", "levels/l1", "levels/l2", "levels/unused"].map((name) => [
        `${name}.scene`,
        scene(name),
      ]),
    ),
  });
  expect([logs, entities.map(({ name }) => name)]).toEqual([["6"], ["levels/l1"]]);
  expect(problems).toEqual([
    {
      severity: "warning",
      path: "scripts/go.ts",
      line: 10,
      message: "It names scenes/typo.scene, which is not under assets/.",
    },
  ]);
});

test("an error in a timer gives the script's file and line", () => {
  const { problems, tick } = run({
    ...withScript("late.ts"),
    "late.ts": `import { after, Script, spawn } from "diorama";
      export default class extends Script() {
        start() { after(this, 0, this.fire); }
        fire() {
          spawn(this, null);
        }
      }`,
  });
  expect([tick, problems]).toMatchObject([3, [{ path: "late.ts", line: 5, message: /No prefab/ }]]);
});

test("a project defines a component and a service, and its scenes are checked against the fields", () => {
  const files = (spin) => ({
    ...mainScene({ a: { name: "Lift", components: { lift: spin } } }),
    "parts/lift.component.ts": `import { defineComponent, field } from "diorama";
      const Fuel = (game) => game.state.track("fuel", { left: 2 });
      const Lift = defineComponent("lift", { speed: field.number({ default: 1 }) }, {
        help: "Rises.",
        feature(game) {
          game.tasks.add({ phase: "Update", group: "Lifts", depends: ["Logic"], run() {
            if (game.use(Fuel).left-- <= 0) return;
            for (const [entity, { speed }] of game.store(Lift).rows) entity.transform.position.y += speed;
          } });
        },
      });
      export default Lift;`,
  });
  expect(run(files({ speed: 4 }))).toMatchObject({ problems: [], entities: [{ position: [0, 8, 0] }] });
  expect(run(files({ speed: "fast" })).problems).toMatchObject([{ message: '"speed" must be a number.' }]);
});
