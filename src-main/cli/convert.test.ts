import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";
import { diorama, makeProject, tempFolder, writeAssets, writeSettings } from "../../test-support/projects.mjs";

test("diorama convert goes both ways, and writes nothing for a faulty file", () => {
  const original = join(root, "assets", "templates", "2d", "assets", "scenes", "main.scene");
  const [xml, json, faulty, never] = ["a.scene.xml", "a.scene", "b.scene.xml", "b.scene"].map((name) =>
    join(tempFolder(), name),
  );
  expect([diorama("convert", original, xml).status, diorama("convert", xml, json).status]).toEqual([0, 0]);
  expect(readFileSync(json, "utf8")).toBe(readFileSync(original, "utf8"));
  writeFileSync(faulty, "\ufeff<scene>\r\n<entity>\r\n<lihgt/></entity></scene>");
  expect(diorama("convert", faulty, json).stderr).toContain(
    'b.scene.xml:3: There is no "lihgt" component. Did you mean "light"?',
  );
  writeFileSync(faulty, '<scene><entity nmae="A"/></scene>');
  expect([diorama("convert", faulty, never).status, existsSync(never)]).toEqual([1, false]);
});

test("the manual's XML game is won, its prefabs may be XML, and faults in other files get their lines", () => {
  const [, game] = /```xml\n(.*?)```/s.exec(readFileSync(join(root, "docs", "xml.md"), "utf8"));
  const project = makeProject({
    "game.scene.xml": game.replace("</scene>", '<entity id="rock" prefab="rock.prefab.xml"/>\n</scene>'),
    "rock.prefab.xml": '<prefab><entity id="stone" position="0 5 0"/></prefab>',
    "win.test.ts": `import { assert, play, test } from "diorama/testing";
      test("wins", async () => {
        const run = await play();
        await run.hold("KeyD", 90);
        assert(run.entity("Win").enabled);
        assert.equal(run.entity("Door").transform.position.y, 3);
        assert.equal(run.game.world.byId("rock/stone")?.transform.position.y, 5);
      });`,
  });
  writeSettings(project, { startScene: { asset: "game.scene.xml" } });
  expect(diorama("test", project, "--only", "win", "--json").json).toMatchObject({
    tests: [{ status: "passed" }],
    problems: [],
  });

  for (const ending of ["", ".meta"]) {
    renameSync(join(project, `assets/rock.prefab.xml${ending}`), join(project, `assets/boulder.prefab.xml${ending}`));
  }
  writeAssets(project, {
    "bad.scene.xml": `<scene><entity>\n<mesh mesh="gone.glb"/>\n<on type="start">\n<set field="light.intesity"/>\n<destroy target="nobody"/></on></entity></scene>`,
  });
  expect(diorama("check", project, "--json").json.problems).toMatchObject([
    { path: "bad.scene.xml", line: 2, message: expect.stringContaining("gone.glb") },
    { path: "bad.scene.xml", line: 4, message: expect.stringContaining('Did you mean "light.intensity"?') },
    { path: "bad.scene.xml", line: 5, message: expect.stringContaining("nobody") },
  ]);
  expect(readFileSync(join(project, "assets", "game.scene.xml"), "utf8")).toContain('prefab="boulder.prefab.xml|');
});
