// The editor's documents against the real backend's endpoints and files, with only the network taken out.

import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { entityFormat } from "../../engine/document/formats.ts";
import { openBackend } from "../../test-support/backend.mjs";
import { makeProject, writeAssets } from "../../test-support/projects.mjs";

vi.stubGlobal("location", { hash: "" });

// The file system, as the library that writes atomically sees it: the disk fills up part of the way through a write.
const disk = await vi.hoisted(async () => {
  const { default: fs } = await import("node:fs");
  const { write } = fs;
  const state = { isFull: false };
  fs.write = (file, ...rest) => {
    if (!state.isFull) return write(file, ...rest);
    fs.writeSync(file, "{ half");
    rest.at(-1)(Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" }));
  };
  return state;
});

const ENTITIES = {
  a: { name: "A", order: "a1" },
  b: { name: "B", parent: "a" },
  c: { components: { aim: { at: { entity: "b" } } } },
};
const TEXT = entityFormat.print({ header: {}, records: new Map(Object.entries(ENTITIES)) });
const rename = (document, id, name) => document.edit("Rename", (draft) => draft.set(id, { ...draft.get(id), name }));
let backend = { close() {} };

/** What loading the editor's page does. */
async function openPage(project) {
  vi.resetModules();
  if (project) {
    await backend.close();
    backend = await openBackend(project);
    vi.stubGlobal("fetch", backend.fetch);
  }
  const modules = [
    import("./api.ts"),
    import("./documents.ts"),
    import("./history.ts"),
    import("./assets.ts"),
    import("./open-document.ts"),
  ];
  const page = Object.assign({}, ...(await Promise.all(modules)));
  await page.refreshAssets();
  return { ...page, abandoned: await page.api.findUnsavedWork(), settle: () => page.inOrder(async () => {}) };
}

async function start(text = TEXT, files = {}) {
  const project = makeProject({ "a.scene": text, ...files });
  const page = await openPage(project);
  const read = (path = "a.scene") => readFileSync(join(project, "assets", path), "utf8");
  return { ...page, project, read, write: (changed) => writeAssets(project, { "a.scene": changed }) };
}

afterEach(async () => {
  await backend.close();
});

test("an untouched scene keeps its bytes, and one value is a one-line diff", async () => {
  const { openEntities, read } = await start();
  const scene = await openEntities("a.scene");
  await scene.save();
  expect(read()).toBe(TEXT);
  rename(scene, "a", "Z");
  await scene.save();
  expect(read()).toBe(TEXT.replace('"A"', '"Z"'));
});

test("a large scene saves edit after edit, and whole if its file has gone", async () => {
  const { openEntities, read, project } = await start(TEXT.replace('"B"', `"${"é".repeat(1_000_000)}"`));
  const scene = await openEntities("a.scene");
  for (const id of ["c", "bb", "a", "z"]) {
    rename(scene, id, "Z");
    if (id === "z") rmSync(join(project, "assets", "a.scene"));
    await scene.save();
    expect(read() === entityFormat.print({ header: {}, records: scene.records })).toBe(true);
  }
});

test("a byte-order mark and CRLF give the same as the clean file", async () => {
  const { openEntities, read } = await start(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`);
  const scene = await openEntities("a.scene");
  expect(Object.fromEntries(scene.records)).toEqual(ENTITIES);
  rename(scene, "a", "Z");
  await scene.save();
  expect(read()).toBe(TEXT.replace('"A"', '"Z"'));
});

test("a full disk leaves the old file whole and the document unsaved", async () => {
  const { openEntities, read } = await start();
  const scene = await openEntities("a.scene");
  rename(scene, "a", "Z");
  disk.isFull = true;
  await expect(scene.save()).rejects.toThrow("no space left");
  disk.isFull = false;
  expect([read(), scene.isDirty]).toEqual([TEXT, true]);
  await scene.save();
  expect(read()).toContain('"Z"');
});

test("a file from a newer version is refused and untouched", async () => {
  const newer = TEXT.replace('"version": 1', '"version": 2');
  const { openEntities, saveAll, read, write } = await start(newer);
  await expect(openEntities("a.scene")).rejects.toThrow("newer Diorama");
  write(TEXT);
  rename(await openEntities("a.scene"), "a", "Z");
  write(newer);
  await expect(saveAll()).rejects.toThrow("newer Diorama");
  expect(read()).toBe(newer);
});

test("a save merges a change that it has not seen, and stops at a conflict", async () => {
  const { openEntities, read, write, undo } = await start();
  const scene = await openEntities("a.scene");
  rename(scene, "a", "Ours");
  write(TEXT.replace('"B"', '"Theirs"'));
  await scene.save();
  expect(read()).toBe(TEXT.replace('"A"', '"Ours"').replace('"B"', '"Theirs"'));

  rename(scene, "b", "Mine");
  write(read().replace('"Theirs"', '"Yours"'));
  await expect(scene.save()).rejects.toThrow("changed on disk");
  expect(read()).toContain("Yours");
  scene.resolve(scene.conflicts, "theirs");
  expect([scene.isDirty, scene.conflicts]).toEqual([false, []]);
  undo();
  expect(scene.conflicts).toEqual([{ entity: "b", field: "name", base: "Theirs", ours: "Mine", theirs: "Yours" }]);
});

test("unsaved text merges by lines, with markers where both changed one", async () => {
  const { openText, project } = await start(TEXT, { "a.glsl": "1\n2\n3\n4\n" });
  const code = await openText("a.glsl");
  code.text = "one\n2\n3\n4\n";
  writeAssets(project, { "a.glsl": "1\n2\n3\nfour\n" });
  await code.reload();
  expect(code.text).toBe("one\n2\n3\nfour\n");
  writeAssets(project, { "a.glsl": "uno\n2\n3\nfour\n" });
  await code.reload();
  expect(code.text).toMatch(/^<{7} yours\none\n={7}\nuno\n>{7} on disk\n2/);
});

test("unsaved work follows a moved file, is offered to the next page, and is gone once saved", async () => {
  const { openEntities, project, refreshAssets, settle, read } = await start();
  rename(await openEntities("a.scene"), "a", "Z");
  for (const suffix of ["", ".meta"])
    renameSync(join(project, `assets/a.scene${suffix}`), join(project, `assets/b.scene${suffix}`));
  await refreshAssets();
  await settle();

  const next = await openPage(project);
  expect(next.abandoned.map(({ work }) => work.path)).toEqual(["b.scene"]);
  const scene = await next.openEntities("b.scene");
  scene.recover(next.abandoned[0].work);
  await scene.save();
  await next.api.forgetUnsavedWork({ names: [next.abandoned[0].name] });
  expect(read("b.scene")).toBe(TEXT.replace('"A"', '"Z"'));
  expect((await openPage()).abandoned).toEqual([]);
});

test("undoing a delete brings back the id, the sibling order and the references to it", async () => {
  const { openEntities, undo, read } = await start();
  const scene = await openEntities("a.scene");
  scene.edit("Delete", (draft) => ["a", "b"].map((id) => draft.delete(id)));
  await scene.save();
  undo();
  rename(scene, "b", "Z");
  await scene.save();
  expect(read()).toBe(TEXT.replace('"B"', '"Z"'));
});

test("only an edited record has its references refreshed", async () => {
  const placed = { prefab: { asset: "p.prefab" } };
  const { openEntities, catalog } = await start(JSON.stringify({ entities: { a: placed, b: placed } }), {
    "p.prefab": {},
  });
  const scene = await openEntities("a.scene");
  rename(scene, "a", "Z");
  expect(scene.records.get("a").prefab).toEqual({ asset: catalog.find("p.prefab").id, path: "p.prefab" });
  expect(scene.records.get("b")).toEqual(placed);
});

test("any run of edits, gestures and saves, undone, gives the starting bytes", async () => {
  const byHand = JSON.stringify({ entities: ENTITIES }, null, "\t");
  const page = await start(byHand);
  const scene = await page.openEntities("a.scene");
  const actions = {
    set: (id, value) =>
      scene.edit("Set", (draft) => draft.set(id, { ...draft.get(id), components: { any: { value } } })),
    rename: (id, value) => rename(scene, id, String(value?.length)),
    delete: (id) => scene.edit("Delete", (draft) => draft.delete(id)),
    both: (id) => page.inOneStep("Both", () => [rename(scene, id, "x"), rename(scene, "a", "y")]),
    begin: page.beginGesture,
    end: page.endGesture,
    cancel: page.cancelGesture,
    undo: page.undo,
    redo: page.redo,
    discard: () => scene.discardChanges(),
    save: () => scene.save(),
  };
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(actions)),
    fc.constantFrom(..."abcde"),
    fc.jsonValue({ maxDepth: 2 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 30, size: "max" }), async (steps) => {
      for (const [name, id, value] of steps) await actions[name](id, value);
      page.goToStep(0);
      await scene.save();
      expect(page.read()).toBe(byHand);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test("work that its file already has is not offered back", async () => {
  const { openEntities, openText, settle, project, write } = await start(TEXT, { "a.glsl": "1", "b.glsl": "1" });
  rename(await openEntities("a.scene"), "a", "Z");
  for (const path of ["a.glsl", "b.glsl"]) (await openText(path)).text = "2";
  await settle();
  write(TEXT.replace('"A"', '"Z"'));
  writeAssets(project, { "a.glsl": "2" });
  expect((await openPage(project)).abandoned.map(({ work }) => work.path)).toEqual(["b.glsl"]);
});

test("the scene or code asked for last is the one shown, however slowly another arrives", async () => {
  await start(TEXT, { "b.scene": TEXT, "a.glsl": "", "b.glsl": "" });
  const [{ openScene, useScene }, { openCode, useCode }] = [await import("./scene.ts"), await import("./code.ts")];
  vi.stubGlobal("document", {});
  let arrive = () => {};
  const held = new Promise((resolve) => (arrive = resolve));
  vi.stubGlobal("fetch", async (address, options) => {
    if (address.includes("path=a.")) await held;
    return backend.fetch(address, options);
  });
  const slow = [openScene("a.scene"), openCode("a.glsl")];
  await Promise.all([openScene("b.scene"), openCode("b.glsl")]);
  arrive();
  await Promise.all(slow);
  expect(useScene.getState().scene.document.path).toBe("b.scene");
  expect(useCode.getState()).toMatchObject({ active: { path: "b.glsl" }, tabs: { length: 2 } });
});

test("Play starts the scene last shown, in JSON or XML, and never a prefab", async () => {
  await start(TEXT, { "b.scene.xml": "<scene />", "c.prefab.xml": "<prefab />" });
  const [{ openScene }, { lastScenePath }] = [await import("./scene.ts"), await import("./scene-tabs.ts")];
  for (const path of ["a.scene", "b.scene.xml", "c.prefab.xml"]) await openScene(path);
  expect(lastScenePath()).toBe("b.scene.xml");
});

test("a new asset is assigned only in the scene that it was made for", async () => {
  await start(TEXT, { "b.scene": TEXT });
  const [{ openScene }, { assignOnceMade }] = [await import("./scene.ts"), await import("./scene-actions.ts")];
  const assigned = [];
  const assign = ({ asset }) => assigned.push(asset);
  await openScene("a.scene");
  await assignOnceMade(Promise.resolve({ asset: "prompt" }), assign);
  await assignOnceMade(
    openScene("b.scene").then(() => ({ asset: "late" })),
    assign,
  );
  expect(assigned).toEqual(["prompt"]);
});
