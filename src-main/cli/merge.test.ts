import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diorama, mainScene, tempFolder, writeAssets } from "../../test-support/projects.mjs";
import { registerMergeDriver } from "../project/git.ts";

const camera = (values, more = {}) => mainScene({ eye: { name: "Eye", components: { camera: values } }, ...more });

test("git merges two branches through the driver, and a conflict stops check and export", async () => {
  const project = join(tempFolder(), "it's a game");
  const git = (...args) =>
    spawnSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: project }).status;
  const commit = (files) => {
    writeAssets(project, files);
    expect([git("add", "."), git("commit", "-m", "Edit")]).toEqual([0, 0]);
  };
  const read = () => JSON.parse(readFileSync(join(project, "assets/scenes/main.scene"), "utf8"));
  diorama("new", project, "--template", "empty");
  expect(readFileSync(join(project, ".gitignore"), "utf8")).toContain("/library");
  expect(readFileSync(join(project, ".gitattributes"), "utf8")).toMatch(/^\*\.scene .*merge=diorama$/m);
  await expect(registerMergeDriver(project)).rejects.toThrow("git init");
  git("init", "-b", "main");
  await registerMergeDriver(project);

  commit(camera({ fov: 40, far: 100 }));
  git("checkout", "-b", "theirs");
  commit(camera({ fov: 40, far: 200 }, { x: {} }));
  git("checkout", "main");
  commit(camera({ fov: 70, far: 100 }, { y: {} }));
  expect(git("merge", "theirs", "--no-edit")).toBe(0);
  expect(read()).toEqual(camera({ fov: 70, far: 200 }, { x: {}, y: {} })["scenes/main.scene"]);

  commit(camera({ fov: 70, far: 300 }));
  git("checkout", "theirs");
  commit(camera({ fov: 40, far: 400 }));
  git("checkout", "main");
  expect(git("merge", "theirs", "--no-edit")).toBe(1);
  expect(read()).toEqual({
    ...camera({ fov: 70, far: 300 })["scenes/main.scene"],
    conflicts: [{ entity: "eye", field: "components.camera.far", base: 200, ours: 300, theirs: 400 }],
  });
  const checked = diorama("check", project, "--json");
  expect([checked.status, checked.json.problems[0].message]).toEqual([1, expect.stringContaining("Merge conflict")]);

  writeAssets(project, { ...camera({}), "unused.scene": read() });
  const exported = diorama("export", project, "--target", "html", "--out", join(tempFolder(), "game.html"));
  expect([exported.status, exported.stderr]).toEqual([1, expect.stringMatching(/unused.scene:\d+: Merge conflict/)]);
});

function mergeTexts(...texts) {
  const folder = tempFolder();
  const files = ["base", "ours", "theirs"].map((name) => join(folder, name));
  for (const [at, text] of texts.entries()) writeFileSync(files[at], text);
  return { ...diorama("merge", ...files), text: readFileSync(files[1], "utf8") };
}

test("files with no extension, an empty base or Windows line ends merge", () => {
  const { status, text } = mergeTexts("", '\uFEFF{"entities":\r\n{"a":{}}}', '{"entities":{"b":{}}}');
  expect([status, JSON.parse(text).entities]).toEqual([0, { a: {}, b: {} }]);
});

test.each([
  ["{", /theirs:1: Not valid JSON/],
  ['{ "version": 99 }', /theirs: Saved by a newer Diorama/],
])("a side that cannot be read is named, and ours is untouched", (theirs, message) => {
  const ours = '{"entities":{"a":{}}}';
  expect(mergeTexts("{}", ours, theirs)).toMatchObject({
    status: 1,
    text: ours,
    stderr: expect.stringMatching(message),
  });
});
