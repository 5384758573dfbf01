import { execFile } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { png } from "../../test-support/images.mjs";
import { CLI, makeProject, writeAssets } from "../../test-support/projects.mjs";
import { Project } from "../project/project.ts";
import { textImporter } from "./importers/data.ts";
import { Library } from "./library.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { watchLibrary } from "./watch.ts";

async function imported(folder) {
  const library = new Library(await Project.open(folder));
  await library.refresh();
  return library;
}

const fileOf = (library, path) => library.files.find((file) => file.path === path);
const redone = async (folder) =>
  (await imported(folder)).files.filter(({ status }) => status !== "cached").map(({ path }) => path);
const TRIANGLE = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n";

afterEach(() => vi.useRealTimers());

test("content, side files, settings and the importer's version each cause an import, and a touch does not", async () => {
  const folder = makeProject({ "a.png": png(1), "a.obj": TRIANGLE, "a.mtl": "newmtl red\nKd 1 0 0", "a.txt": "a" });
  const library = await imported(folder);
  utimesSync(join(folder, "assets/a.png"), 1, 1);
  expect(await redone(folder)).toEqual([]);
  writeAssets(folder, { "a.png": png(2) });
  expect(await redone(folder)).toEqual(["a.png"]);
  writeAssets(folder, { "a.mtl": "newmtl red\nKd 0 1 0" });
  expect(await redone(folder)).toEqual(["a.mtl", "a.obj"]);
  const meta = JSON.parse(readFileSync(join(folder, "assets/a.obj.meta"), "utf8"));
  expect(Object.values(meta.parts).sort()).toEqual(
    fileOf(library, "a.obj")
      .assets.slice(1)
      .map(({ id }) => id)
      .sort(),
  );
  writeAssets(folder, { "a.obj.meta": { ...meta, settings: { scale: 2 } } });
  expect(await redone(folder)).toEqual(["a.obj"]);
  const version = vi.spyOn(textImporter, "version", "get").mockReturnValue("next");
  expect(await redone(folder)).toEqual(["a.txt"]);
  version.mockRestore();
});

test("a missing or damaged cache entry is rebuilt, under the same id", async () => {
  const folder = makeProject({ "a.png": png(1) });
  const library = await imported(folder);
  const { id, assets } = fileOf(library, "a.png");
  const [payload, index] = [`library/files/${assets[0].file}`, "library/index"].map((path) => join(folder, path));
  const damages = [
    () => rmSync(payload),
    () => writeFileSync(payload, readFileSync(payload).fill(7, 50, 54)),
    () => writeFileSync(index, readFileSync(index, "utf8").replaceAll('"width":4', '"width":5')),
    () => rmSync(join(folder, "library"), { recursive: true }),
  ];
  for (const damage of damages) {
    damage();
    expect(fileOf(await imported(folder), "a.png")).toMatchObject({ id, status: "imported", info: { width: 4 } });
    damage();
    expect(Buffer.from(await library.cache.readPayload(assets[0].file))).toEqual(png(1));
  }
});

test("an editor and two commands that import at once agree on every id", async () => {
  const folder = makeProject(Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`${at}.txt`, `${at}`])));
  const command = () => promisify(execFile)(process.execPath, [CLI, "import", folder, "--json"]);
  const [editor, ...commands] = await Promise.all([imported(folder), command(), command()]);
  const idsOf = (files) => files.map(({ path, id }) => [path, id]);
  for (const { stdout } of commands) expect(idsOf(JSON.parse(stdout).assets)).toEqual(idsOf(editor.files));
  const pair = makeProject(Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`${at}.txt`, `${at}`])));
  const [first, second] = await Promise.all([imported(pair), imported(pair)]);
  expect(idsOf(first.files)).toEqual(idsOf(second.files));
});

test("a file that is copied in slowly is imported once, when it is whole", async () => {
  const folder = makeProject();
  const library = await imported(folder);
  const shown = [];
  library.changed.on(({ files }) => shown.push(...files.map(({ status }) => status)));
  const [file, bytes] = [join(folder, "assets/big.png"), png(1, 64)];
  vi.useFakeTimers({ toFake: ["Date"] });
  for (let at = 0; at < bytes.length; at += 100) {
    appendFileSync(file, bytes.subarray(at, at + 100));
    utimesSync(file, new Date(), new Date());
    await library.notice();
    vi.advanceTimersByTime(at === 0 ? 100 : 1000);
    await library.notice();
  }
  expect([shown, readdirSync(join(folder, "assets"))]).toEqual([[], ["big.png", "scenes"]]);
  vi.advanceTimersByTime(2000);
  await library.notice();
  await vi.waitFor(() => expect(shown).toEqual(["waiting", "imported"]), 60_000);
});

test("a watched project follows a branch switch, and a document never waits for media", async () => {
  const folder = makeProject({ "a.txt": "main", "gone.txt": "only on main" });
  const library = await imported(folder);
  const stop = await watchLibrary(library, (error) => expect.unreachable(error));
  const { id } = fileOf(library, "a.txt");
  for (const name of ["a.txt", "a.txt.meta", "gone.txt", "gone.txt.meta"]) rmSync(join(folder, "assets", name));
  writeAssets(folder, { "b/a.txt": "topic", "b/a.txt.meta": { version: 1, id, path: "b/a.txt" }, "c.png": png(1) });
  const summary = () => library.files.map(({ path, status }) => `${path} ${status}`);
  await vi.waitFor(
    () => expect(summary()).toEqual(["b/a.txt imported", "c.png imported", "scenes/main.scene imported"]),
    60_000,
  );
  expect(fileOf(library, "b/a.txt").id).toBe(id);

  writeAssets(folder, Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`${at}.png`, png(at)])));
  writeAssets(folder, { "d.txt": "urgent" });
  const first = [];
  library.changed.on(({ progress }) => first.push([fileOf(library, "d.txt").status, progress?.total]));
  await Promise.all([library.refresh((path) => path === "d.txt"), library.refresh()]);
  expect([first[0], library.progress]).toEqual([["imported", 40], undefined]);
  await stop();
});

test("a bad file fails alone, with its cause, and keeps its .meta", async () => {
  const huge = Buffer.from(png(1));
  huge.writeUInt32BE(60_000, 16);
  const bad = {
    "cut.png": [png(1, 64).subarray(0, 100), "not a readable image"],
    "wrong.png": ["<html>Not found</html>", "not a readable image"],
    "huge.png": [huge, "The limits are 16384 a side"],
    "empty.wav": ["", "The file is empty"],
    "wrong.ogg": ["<html>Not found</html>", "not a readable sound"],
    "wrong.ttf": ["<html>Not found</html>", "not a readable font"],
    "pointer.glb": ["version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "Git LFS pointer"],
    "deep.json": ["[".repeat(300) + "]".repeat(300), "Nested deeper than 200"],
    "large.png": ["", "The limit is 512 MB"],
  };
  const metaOf = (path) => JSON.stringify({ version: 1, id: `id of ${path}`, path, hash: "0", settings: {} });
  const files = Object.entries(bad).flatMap(([path, [content]]) => [
    [path, content],
    [`${path}.meta`, metaOf(path)],
  ]);
  const folder = makeProject({ ...Object.fromEntries(files), "good.png": png(1), "film.mp4": "" });
  for (const path of ["large.png", "film.mp4"]) truncateSync(join(folder, "assets", path), MAX_FILE_BYTES + 1);
  const library = await imported(folder);
  for (const [path, [, cause]] of Object.entries(bad)) {
    expect(fileOf(library, path)).toMatchObject({
      status: "failed",
      problems: [{ path, message: expect.stringContaining(cause) }],
    });
    expect(readFileSync(join(folder, "assets", `${path}.meta`), "utf8")).toBe(metaOf(path));
  }
  expect(["good.png", "film.mp4"].map((path) => fileOf(library, path).status)).toEqual(["imported", "imported"]);
});
