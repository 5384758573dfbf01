import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diorama, mainScene, makeProject, tempFolder, writeAssets } from "../../test-support/projects.mjs";

const scripted = (script, files = {}) =>
  makeProject({
    "s.ts": script,
    ...files,
    ...mainScene({ a: { name: "A", scripts: [{ source: { asset: "s.ts" }, fields: { rate: 3 } }] } }),
  });

test("new makes a project that imports cleanly, and refuses a folder in use", () => {
  const folder = join(tempFolder(), "My Game");
  expect(diorama("new", folder).status).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, "diorama.json"), "utf8")).title).toBe("My Game");
  const { status, json } = diorama("import", folder, "--json");
  expect([status, json.problems]).toEqual([0, []]);
  expect(diorama("new", folder)).toMatchObject({ status: 1, stderr: expect.stringContaining("not empty") });
});

test("a wrong call exits with 2, and --json still prints one object", () => {
  expect(diorama("fly").status).toBe(2);
  expect(diorama("run", ".", "--ticks", "many", "--json")).toMatchObject({ status: 2, json: { problems: [{}] } });
  expect(diorama("import", tempFolder(), "--json")).toMatchObject({
    status: 1,
    json: { problems: [{ message: expect.stringContaining("diorama.json") }] },
  });
});

test("run reports world positions and logs, and a thrown error with its file and line", () => {
  const project = scripted(`import { field, Script } from "diorama";
export default class extends Script({ rate: field.number() }) {
  update(dt: number): void {
    this.transform.position.x += this.rate * dt;
    if (this.game.tick === 1) console.log("hello", { n: 1 });
    if (this.game.tick === 60) throw new Error("boom");
  }
}`);
  const { status, json } = diorama("run", project, "--ticks", "90", "--json");
  expect(status).toBe(1);
  expect(json).toMatchObject({ tick: 90, logs: ['hello {"n":1}'], problems: [{ path: "s.ts", line: 6 }] });
  expect(json.entities).toEqual([{ id: "a", name: "A", position: [expect.closeTo(3), 0, 0] }]);
});

test("a script cannot import from outside the project", () => {
  const file = join(tempFolder(), "secret.json");
  writeFileSync(file, "1");
  const project = scripted(
    `import { Script } from "diorama";\nimport secret from ${JSON.stringify(file)};\nexport default class extends Script() { x = secret; }`,
  );
  const { json } = diorama("export", project, "--target", "html", "--out", join(project, "a.html"), "--json");
  expect(json.problems).toMatchObject([
    { path: "s.ts", line: 2, message: expect.stringContaining("outside the project") },
  ]);
});

test("an export replaces only its own files, and a failed one leaves the last whole", () => {
  const project = makeProject({}, "starter");
  const out = tempFolder();
  const exportWeb = () => diorama("export", project, "--target", "web", "--out", out);
  writeFileSync(join(out, "index.html"), "mine");
  expect(exportWeb().stderr).toContain("not made by Diorama");
  expect(readFileSync(join(out, "index.html"), "utf8")).toBe("mine");

  const site = join(out, "site");
  const exportSite = () => diorama("export", project, "--target", "web", "--out", site);
  expect(exportSite().status).toBe(0);
  const first = readdirSync(site);
  writeFileSync(join(site, "notes.txt"), "mine");
  writeAssets(project, mainScene({ a: { components: { mesh: { mesh: { asset: "gone.glb" } } } } }));
  expect(exportSite()).toMatchObject({ status: 1, stderr: expect.stringMatching(/main\.scene:\d+: .*gone\.glb/) });
  expect(first.every((name) => existsSync(join(site, name)))).toBe(true);

  writeAssets(project, mainScene({}));
  expect(exportSite().status).toBe(0);
  expect(readdirSync(site).filter((name) => first.includes(name))).toEqual(["index.html"]);
  expect(existsSync(join(site, "notes.txt"))).toBe(true);
});
