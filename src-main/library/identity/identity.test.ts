import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { png } from "../../../test-support/images.mjs";
import { makeProject, writeAssets } from "../../../test-support/projects.mjs";
import { Project } from "../../project/project.ts";
import { catalogOf } from "../catalog.ts";
import { Library } from "../library.ts";

/** With the editor open, one library sees every step. With it closed, each look is a new process. */
async function openProject(files, editor = "open") {
  const folder = makeProject(files);
  const file = (path) => join(folder, "assets", path);
  const self = {
    folder,
    file,
    library: undefined,
    async look() {
      if (editor !== "open" || !self.library) self.library = new Library(await Project.open(folder));
      await self.library.refresh();
    },
    find: (ref) => catalogOf(self.library.files).find(ref),
    id: (path) => self.find(path).id,
    ref: (path) => ({ asset: self.id(path), path }),
    text: (path) => readFileSync(file(path), "utf8"),
    json: (path) => JSON.parse(self.text(path)),
    write: (more) => writeAssets(folder, more),
    move(from, to) {
      mkdirSync(dirname(file(to)), { recursive: true });
      renameSync(file(from), file(to));
    },
    copy: (from, to) => cpSync(file(from), file(to), { recursive: true }),
    remove: (path) => rmSync(file(path), { recursive: true }),
    problems: () => self.library.files.flatMap(({ problems }) => problems),
  };
  await self.look();
  return self;
}

const using = (map) => ({ version: 1, uniforms: { map } });

describe.each(["open", "closed"])("with the editor %s", (editor) => {
  test("a copied folder gets new ids and uses its own files, whatever the scan order", async () => {
    const project = await openProject({ "m/skin.png": png(1), "shared.png": png(2) }, editor);
    project.write({
      "m/mats/a.material": { uniforms: { map: project.ref("m/skin.png"), other: project.ref("shared.png") } },
      "m/by-path.material": using({ asset: "m/skin.png" }),
    });
    await project.look();
    const [id, original] = [project.id("m/skin.png"), project.text("m/mats/a.material")];
    for (const copy of ["a", "z"]) project.copy("m", copy);
    await project.look();
    expect([project.id("m/skin.png"), project.text("m/mats/a.material")]).toEqual([id, original]);
    for (const copy of ["a", "z"]) {
      const map = project.ref(`${copy}/skin.png`);
      expect(project.json(`${copy}/mats/a.material`).uniforms).toEqual({ map, other: project.ref("shared.png") });
      expect(project.find(`${copy}/by-path.material`).uses).toEqual([map]);
    }
    expect(new Set(project.library.files.map((file) => file.id)).size).toBe(project.library.files.length);
  });

  test("an id and its settings follow a file that moves without its .meta", async () => {
    const project = await openProject({ "a.png": png(1), "a.txt": "words" }, editor);
    await project.library.editSettings(["a.png"], () => ({ filter: "nearest" }));
    await project.look();
    const ids = [project.id("a.png"), project.id("a.txt")];
    project.move("a.png", "deep/b.png");
    project.move("a.txt", "b.txt");
    await project.look();
    expect([project.id("deep/b.png"), project.id("b.txt")]).toEqual(ids);
    expect(project.json("deep/b.png.meta")).toMatchObject({ path: "deep/b.png", settings: { filter: "nearest" } });
    expect(existsSync(project.file("a.png.meta"))).toBe(false);
  });

  test("an orphan .meta waits for its file", async () => {
    const project = await openProject({ "a.txt": "words" }, editor);
    const id = project.id("a.txt");
    project.remove("a.txt");
    await project.look();
    await project.look();
    expect(project.library.orphans).toMatchObject([{ severity: "warning", path: "a.txt.meta" }]);
    project.write({ "other/a.txt": "unrelated", "back.txt": "words" });
    await project.look();
    expect(project.id("back.txt")).toBe(id);
  });

  test("a change of letter case keeps the id, even with an edit", async () => {
    const project = await openProject({ "art/hero.png": png(1) }, editor);
    const id = project.id("art/hero.png");
    project.move("art/hero.png", "art/Hero.png");
    project.write({ "art/Hero.png": png(2) });
    await project.look();
    expect(readdirSync(project.file("art"))).toEqual(["Hero.png", "Hero.png.meta"]);
    expect(project.json("art/Hero.png.meta")).toMatchObject({ id, path: "art/Hero.png" });
  });

  test("files that trade names take their ids along, but a backup does not", async () => {
    const project = await openProject({ "a.txt": "A", "b.txt": "B", "c.txt": "C" }, editor);
    const [a, b, c] = ["a.txt", "b.txt", "c.txt"].map(project.id);
    for (const [from, to] of ["at", "ba", "tb", "cd"]) project.move(`${from}.txt`, `${to}.txt`);
    project.write({ "c.txt": "C, second draft" });
    await project.look();
    expect(["b.txt", "a.txt", "c.txt"].map(project.id)).toEqual([a, b, c]);
  });

  test("a reference written as a path follows its file, and nothing else in the document changes", async () => {
    const text = '\ufeff{\r\n\t"uniforms":{"map":{"asset":"a.png"}}}';
    const project = await openProject({ "a.png": png(1), "a.material": text }, editor);
    project.move("a.png", "b.png");
    project.move("scenes", "levels");
    await project.look();
    const written = `{ "asset": "${project.id("b.png")}", "path": "b.png" }`;
    expect(project.text("a.material")).toBe(text.replace('{"asset":"a.png"}', written));
    expect(project.find(project.json("../diorama.json").startScene).path).toBe("levels/main.scene");
  });

  test("conflict markers are named by file and line, the bytes stay, and no id is made", async () => {
    const project = await openProject({ "a.png": png(1) }, editor);
    const [id, whole] = [project.id("a.png"), project.text("a.png.meta")];
    const conflicted = (text) => text.replace("{\n", '{\n<<<<<<< HEAD\n"x": 1,\n=======\n"x": 2,\n>>>>>>> topic\n');
    const files = {
      "a.png.meta": conflicted(whole),
      "scenes/main.scene": conflicted(project.text("scenes/main.scene")),
    };
    project.write(files);
    await project.look();
    const message = expect.stringContaining("Merge conflict");
    expect(project.problems()).toMatchObject(Object.keys(files).map((path) => ({ path, line: 2, message })));
    expect(Object.keys(files).map(project.text)).toEqual(Object.values(files));
    expect(project.id("a.png")).toBe(id);
    project.write({ "a.png.meta": whole });
    await project.look();
    expect(project.library.files[0]).toMatchObject({ id, problems: [] });
  });

  test("random moves, copies and deletes never change which content a reference means", async () => {
    const step = fc.record({
      action: fc.constantFrom(
        "move",
        "move bare",
        "copy",
        "copy bare",
        "delete",
        "delete bare",
        "move folder",
        "copy folder",
      ),
      pick: fc.nat(),
      place: fc.constantFrom("a", "m", "z"),
      keepsName: fc.boolean(),
    });
    const property = fc.asyncProperty(
      fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { maxLength: 5 }),
      async (batches) => {
        const start = ["a/0", "a/1", "m/2", "m/3", "z/4"].map((name) => [`${name}.txt`, `content of ${name}`]);
        const project = await openProject(Object.fromEntries(start), editor);
        let live = start.map(([path, content]) => ({ path, content, ref: project.ref(path) }));
        const deleted = [];
        let count = 0;
        for (const batch of batches) {
          for (const { action, pick, place, keepsName } of live.length > 0 ? batch : []) {
            const file = live[pick % live.length];
            if (!file) break;
            const [verb, how] = action.split(" ");
            const from = how === "folder" ? dirname(file.path) : file.path;
            const fresh = `${place}${++count}`;
            const to =
              how === "folder"
                ? fresh
                : keepsName
                  ? `${fresh}/${from.split("/")[1]}`
                  : `${place}${++count}/new${count}.txt`;
            const touched = live.filter(({ path }) => path === from || path.startsWith(`${from}/`));
            const hasMeta = !how && existsSync(project.file(`${from}.meta`));
            for (const ending of hasMeta ? ["", ".meta"] : [""]) {
              if (verb === "delete") project.remove(from + ending);
              else project[verb](from + ending, to + ending);
            }
            const placed = (each) => to + each.path.slice(from.length);
            if (verb === "move") for (const each of touched) each.path = placed(each);
            if (verb === "copy") live.push(...touched.map((each) => ({ path: placed(each), content: each.content })));
            if (verb === "delete") {
              live = live.filter((each) => each !== file);
              deleted.push(file);
            }
          }
          await project.look();
          for (const { ref, content } of live) if (ref) expect(project.find(ref)?.data.value).toBe(content);
          for (const { ref, content } of deleted) expect(project.find(ref)?.data.value ?? content).toBe(content);
          const ids = live.map(({ path }) => project.json(`${path}.meta`).id);
          expect(new Set(ids).size).toBe(live.length);
          // Each file gets content of its own, so that the next steps cannot mistake one for its twin unnoticed.
          for (const file of live.filter(({ ref }) => !ref)) {
            Object.assign(file, { content: `content ${++count}` });
            project.write({ [file.path]: file.content });
          }
          await project.look();
          for (const file of live) {
            const twin = [...live, ...deleted].find(
              (each) => each !== file && each.ref?.asset === project.id(file.path),
            );
            if (twin) twin.ref = undefined;
            file.ref ??= project.ref(file.path);
          }
        }
      },
    );
    await fc.assert(property, { seed: editor.length, numRuns: Number(process.env.RUNS ?? 15) });
  });
});

test("a fresh clone follows a binary file by content, and a text file by name", async () => {
  const project = await openProject({ "a.png": png(1), "a.txt": "words" }, "closed");
  const ids = [project.id("a.png"), project.id("a.txt")];
  project.remove("../library");
  project.move("a.png", "b.png");
  project.move("a.txt", "notes/a.txt");
  await project.look();
  expect([project.id("b.png"), project.id("notes/a.txt")]).toEqual(ids);
});

test("a forgotten .meta heals through the hint, and goes on working after a move", async () => {
  const lost = { asset: "0b6c2f0e-0000-4000-8000-000000000000", path: "a.png" };
  const project = await openProject({ "a.png": png(1), "a.material": using(lost) });
  expect(project.find(project.find("a.material").uses[0]).path).toBe("a.png");
  project.move("a.png", "b.png");
  await project.look();
  expect(project.find(project.find("a.material").uses[0]).path).toBe("b.png");
});

test("a folder that is copied slowly still ends up using its own files", async () => {
  const project = await openProject({ "m/skin.png": png(1) });
  project.write({ "m/a.material": using(project.ref("m/skin.png")) });
  await project.look();
  for (const name of ["a.material", "a.material.meta", "skin.png", "skin.png.meta"]) {
    project.copy(`m/${name}`, `copy/${name}`);
    await project.look();
  }
  expect(project.find("copy/a.material").uses).toEqual([project.ref("copy/skin.png")]);
});

test("write-then-rename keeps the id", async () => {
  const project = await openProject({ "a.png": png(1) });
  const id = project.id("a.png");
  project.write({ "a.png.tmp": png(2, 8) });
  await project.look();
  project.remove("a.png");
  await project.look();
  project.move("a.png.tmp", "a.png");
  await project.look();
  expect(project.find("a.png")).toMatchObject({ id, data: { width: 8 } });
});

test("clutter and link loops are passed over", async () => {
  const clutter = [".DS_Store", "Thumbs.db", "a.ts~", ".a.ts.swp", "#a.ts#", "a.scene.orig", "__MACOSX/a.png"];
  const project = await openProject(Object.fromEntries(clutter.map((name) => [name, "x"])));
  symlinkSync(project.file(""), project.file("loop"));
  await project.look();
  expect(project.library.files.map(({ path }) => path)).toEqual(["scenes/main.scene"]);
});
