import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import * as components from "../../engine/components.ts";
import { connectAssistant } from "../../test-support/assistant.mjs";
import { diorama, tempFolder } from "../../test-support/projects.mjs";

const project = join(tempFolder(), "game");
const sceneText = () => readFileSync(join(project, "assets", "scenes", "main.scene"), "utf8");
diorama("new", project, "--template", "empty");
const { client, call } = await connectAssistant(project);
const write = (files) =>
  call("write_files", { label: "Write", files: Object.entries(files).map(([path, text]) => ({ path, text })) });
const edit = (...edits) => call("edit", { label: "Edit", edits });

afterAll(() => client.close());

const PLAYER = `import { field, getVariable, Script } from "diorama";
export default class Player extends Script({ speed: field.number({ default: 1 }) }) {
  walked = 0;
  update(dt: number): void {
    const step = this.input.axis("move") * this.speed * dt;
    this.transform.position.x += step;
    this.walked += Math.abs(step);
  }
  onEnter(): void {
    console.log("touched at", getVariable(this, "score"));
  }
}`;

const COIN = `<prefab><entity id="coin" name="Coin" tags="coin">
  <mesh mesh="builtin/sphere"/>
  <collider><shape type="sphere" trigger="true"/></collider>
  <on type="enter" tag="player"><change variable="score"/><destroy/></on>
</entity></prefab>`;

describe("an assistant, from the empty template,", () => {
  test("learns the engine", async () => {
    expect((await client.listTools()).tools.map(({ name }) => name)).toHaveLength(11);
    const { text } = await call("describe");
    for (const { name, fields } of Object.values(components)) {
      for (const wanted of [`## ${name}\n`, ...Object.keys(fields).map((key) => `\`${key}\``)])
        expect(text).toContain(wanted);
    }
    expect((await call("describe", { topic: "hooks" })).text).toMatch(/onEnter\(other: Entity.*onKeyDown.*onPress/s);
    expect((await call("describe", { topic: "api", names: ["spawn"] })).text).toContain("function spawn(");
    expect((await call("describe", { topic: "manual", names: ["ruels"] })).text).toContain('Did you mean \\"rules\\"?');
    expect((await call("list_assets", { kind: "scene" })).assets).toMatchObject([{ path: "scenes/main.scene" }]);
  });

  test("gets its errors back by file and line", async () => {
    const { problems, isError } = await write({
      "scripts/player.ts": PLAYER.replace("walked = 0", "walked = = 0"),
      "shaders/glow.frag": "out vec4 color;\nvoid main() {\n  color = vec4(1.0) +;\n}",
    });
    expect([isError, ...new Set(problems.map(({ path, line }) => `${path}:${line}`))]).toEqual([
      true,
      "scripts/player.ts:3",
      "shaders/glow.frag:3",
    ]);
    await write({ "scripts/player.ts": PLAYER.replace("walked = 0", 'walked: number = "none"') });
    expect((await call("check")).problems).toContainEqual(
      expect.objectContaining({ severity: "warning", path: "scripts/player.ts", line: 3 }),
    );
    const fixed = {
      "scripts/player.ts": PLAYER,
      "shaders/glow.frag": "out vec4 color;\nvoid main() { color = vec4(1.0); }",
    };
    expect(await write({ ...fixed, "prefabs/coin.prefab.xml": COIN })).toMatchObject({ problems: [], wentTo: "files" });
    expect((await call("describe", { topic: "scripts" })).text).toContain("`speed`");
  });

  test("builds a game, wins it, tests it and exports it", async () => {
    const coin = (x) => ({
      op: "add",
      id: `coin${x}`,
      prefab: { asset: "prefabs/coin.prefab.xml" },
      components: { transform: { position: [x, 0, 0] } },
    });
    const wins = {
      type: "variable",
      name: "score",
      value: 2,
      do: [{ type: "set", target: { entity: "win" }, field: "enabled", to: true }],
    };
    const built = await edit(
      {
        op: "set",
        path: "diorama.json",
        values: { input: [{ name: "move", type: "axis", controls: ["KeyD"], negative: ["KeyA"] }] },
      },
      {
        op: "add",
        id: "player",
        tags: ["player"],
        components: { mesh: {}, collider: {} },
        scripts: [{ source: { asset: "scripts/player.ts" }, fields: { speed: 6 } }],
      },
      coin(3),
      coin(-3),
      { op: "update", id: "coin3/coin", name: "Gold" },
      { op: "add", id: "win", enabled: false, components: { text: { text: "You win!" } } },
      { op: "add", name: "Judge", components: { rules: { on: [wins] } } },
    );
    expect(built).toMatchObject({ isError: false, wentTo: "files" });
    expect((await call("query_scene", { tag: "coin" })).entities.map(({ id, name }) => [id, name])).toEqual([
      ["coin3/coin", "Gold"],
      ["coin-3/coin", "Coin"],
    ]);

    const right = { press: ["move"], ticks: 30 };
    const half = await call("simulate", { steps: [right], inspect: ["win"] });
    expect([half.variables, half.entities[0]]).toMatchObject([{ score: 1 }, { id: "win", active: false }]);
    const won = await call("simulate", {
      steps: [right, { release: ["move"], press: ["-move"], ticks: 60 }],
      inspect: ["win", "player"],
    });
    expect(won).toMatchObject({
      tick: 90,
      variables: { score: 2 },
      problems: [],
      logs: ["touched at 0", "touched at 1"],
    });
    const [player, win] = won.entities;
    expect([win.active, win.components.text.text]).toEqual([undefined, "You win!"]);
    expect(player.scripts).toMatchObject([
      { source: "scripts/player.ts", state: { speed: 6, walked: expect.closeTo(9) } },
    ]);

    await write({
      "tests/win.test.ts": `import { assert, play, test } from "diorama/testing";
        test("collects", async () => { const run = await play(); await run.hold("move", 30); assert.deepEqual(run.entities({ tag: "coin" }).map(({ name }) => name), ["Coin"]); });
        test("fails", () => assert.equal(1, 2));`,
    });
    expect(await call("run_tests", { only: "win" })).toMatchObject({
      tests: [{ status: "passed" }, { status: "failed" }],
      problems: [{ path: "tests/win.test.ts", line: 3 }],
    });
    const { file, isError } = await call("export_game", { out: "build/game.html" });
    expect([isError, file]).toEqual([false, join(project, "build", "game.html")]);
    expect(readFileSync(file, "utf8")).toContain("touched at");
  });

  test.each([
    [{ op: "update", id: "sun", components: { light: { intesity: 2 } } }, 'Did you mean \\"intensity\\"'],
    [{ op: "update", id: "sun", components: { light: { intensity: "high" } } }, "must be a number"],
    [{ op: "update", id: "sun", components: { lihgt: {} } }, 'Did you mean \\"light\\"'],
    [{ op: "update", id: "sun", parent: "sun" }, "its own ancestor"],
    [
      { op: "update", id: "player", scripts: [{ source: { asset: "scripts/player.ts" }, fields: { sped: 1 } }] },
      "speed",
    ],
    [{ op: "add", components: { mesh: { mesh: { asset: "gone.glb" } } } }, "There is no gone.glb"],
    [{ op: "add", path: "prefabs/coin.prefab.xml", prefab: { asset: "prefabs/coin.prefab.xml" } }, "contain itself"],
    [{ op: "remove", id: "win" }, 'There is no entity \\"win\\"'],
    [{ op: "remove", id: "coin3/coin" }, "part of a prefab"],
    [{ op: "set", path: "diorama.json", values: { title: 3 } }, "must be text"],
    [{ op: "add", position: [0, 0, 0] }, "position"],
  ])("changes nothing if one edit of a batch is wrong: %j", async (wrong, message) => {
    const before = sceneText();
    const { isError, text } = await edit({ op: "add", name: "Fine" }, wrong);
    expect([isError, text, sceneText()]).toEqual([true, expect.stringContaining(message), before]);
  });

  test("removes an entity with all below it", async () => {
    const before = sceneText();
    await edit(
      { op: "add", id: "a", prefab: { asset: "prefabs/coin.prefab.xml" } },
      { op: "add", id: "b", parent: "a/coin" },
      { op: "add", parent: "b" },
    );
    expect(sceneText()).not.toBe(before);
    await edit({ op: "remove", id: "a" });
    expect(sceneText()).toBe(before);
  });

  test("cannot reach outside the project", async () => {
    const outside = tempFolder();
    writeFileSync(join(outside, "note.txt"), "private");
    symlinkSync(outside, join(project, "assets", "link"));
    const results = [
      await call("read_file", { path: join(outside, "note.txt") }),
      await call("read_file", { path: "link/note.txt" }),
      await write({ "fine.ts": "", "../../stray.ts": "" }),
      await write({ "link/stray.ts": "" }),
      await call("export_game", { out: join(outside, "game.html") }),
    ];
    for (const { text } of results) expect(text).toContain("outside the project");
    expect([readdirSync(outside), existsSync(join(project, "assets", "fine.ts"))]).toEqual([["note.txt"], false]);

    const reach = `const tries = [() => process.pid, () => fetch.name, () => console.log.constructor("return 1")(), () => (async () => {}).constructor("")];
      const reached = tries.filter((one) => { try { return one(); } catch {} });`;
    await write({
      "scripts/player.ts": `${PLAYER}\n${reach}\nconsole.log("reached", reached.length);`,
      "tests/reach.test.ts": `import { assert, test } from "diorama/testing";\n${reach}\ntest("stays in", () => assert.equal(reached.length, 0));`,
    });
    expect((await call("simulate")).logs).toEqual(["reached 0"]);
    expect((await call("run_tests", { only: "reach" })).tests).toMatchObject([{ status: "passed" }]);
  });

  test("outlives a script that throws or never ends", async () => {
    await write({
      "scripts/player.ts": PLAYER.replace("const step", 'if (this.game.tick > 4) throw new Error("Oops"); const step'),
    });
    expect(await call("simulate", { steps: [{ ticks: 9 }] })).toMatchObject({
      isError: true,
      tick: 5,
      problems: [{ path: "scripts/player.ts", line: 5 }],
    });
    await write({ "scripts/player.ts": `${PLAYER}\nfor (;;);` });
    expect((await call("simulate", { timeout: 0.3 })).text).toContain("stuck in a loop");
    expect((await call("query_scene", { name: "judge" })).total).toBe(1);
  });
});
