import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { asSeenBy, hasNamespaces, onOwnDisk } from "../../test-support/disks.mjs";
import { png } from "../../test-support/images.mjs";
import { CLI, makeProject, startBackend, tempFolder, writeAssets } from "../../test-support/projects.mjs";
import { clientOf, filesUnder } from "../../test-support/strain.mjs";
import { hashOf } from "../project/files.ts";

const SCENE = "scenes/main.scene";
const LARGE = JSON.stringify({ entities: { a: { name: "a".repeat(200_000) } } });

async function start(project, diskOptions?) {
  const started = await startBackend(project, CLI, diskOptions ? onOwnDisk(project, diskOptions) : []);
  const client = clientOf(started);
  onTestFinished(() => void client.kill());
  const folder = diskOptions ? asSeenBy(started.backend, project) : project;
  const { files } = await client.call("listAssets");
  const saveScene = () => client.save(SCENE, LARGE, hashOf(readFileSync(join(project, "assets", SCENE))));
  return { ...client, folder, files, saveScene };
}

describe.skipIf(!hasNamespaces)("on a disk that is", () => {
  test("read-only, a project opens, plays and exports, and a save says why it fails", async () => {
    const { call, files, saveScene } = await start(makeProject({}, "starter"), "ro");
    expect(files.flatMap(({ problems }) => problems)).toEqual([]);
    await call("play");
    expect((await call("exportGame", { target: "html", out: join(tempFolder(), "a.html") })).bytes).toBeGreaterThan(0);
    await expect(saveScene()).rejects.toThrow(`${SCENE}: Not saved: read-only file system.`);
    await expect(call("moveAssets", { moves: [{ from: SCENE, to: "a.scene" }] })).rejects.toThrow("read-only");
  });

  test.each([0, 1, 5])(
    "full but for %i blocks, no file is harmed, and all works once there is room",
    async (blocks) => {
      const { call, upload, saveScene, folder } = await start(makeProject({ "big.txt": LARGE }), "size=2m");
      const [assets, filler, spare] = ["assets", "filler", "spare"].map((name) => join(folder, name));
      const before = filesUnder(assets);
      writeFileSync(spare, Buffer.alloc(blocks * 4096));
      expect(() => writeFileSync(filler, Buffer.alloc(4_000_000))).toThrow("ENOSPC");
      rmSync(spare);

      await expect(saveScene()).rejects.toThrow(`${SCENE}: Not saved: no space left on device.`);
      await expect(upload("new.txt", LARGE)).rejects.toThrow("new.txt: Not saved: no space left");
      await expect(call("copyAssets", { copies: [{ from: "big.txt", to: "b.txt" }] })).rejects.toThrow("no space left");
      await vi.waitFor(() => expect(filesUnder(assets)).toEqual(before), 60_000);
      writeFileSync(join(assets, "empty.txt"), "");
      await call("listAssets").catch((error) => expect(error.message).toContain("no space left"));

      rmSync(filler);
      await saveScene();
      await upload("a.png", png(1));
      expect((await call("listAssets")).files.flatMap(({ problems }) => problems)).toEqual([]);
      expect(filesUnder(assets)).toMatchObject({ ...before, [SCENE]: LARGE });
    },
  );
});

test.each([
  ["moved away", (from, to) => renameSync(from, to)],
  [
    "deleted",
    (from, to) => {
      // Each end is one step, so that the backend never meets half a project.
      const [old, copy] = [join(tempFolder(), "old"), join(tempFolder(), "copy")];
      renameSync(from, old);
      cpSync(old, copy, { recursive: true });
      rmSync(old, { recursive: true });
      renameSync(copy, to);
    },
  ],
])("a project that is %s is not made again, and work goes on when it is back", async (_how, move) => {
  const project = makeProject();
  const { call, save, upload, files } = await start(project);
  const [away, { hash }] = [join(tempFolder(), "away"), files.find(({ path }) => path === SCENE)];
  move(project, away);
  const attempts = [
    () => save(SCENE, LARGE, hash),
    () => upload("a.png", png(1)),
    () => call("makeFolder", { path: "new" }),
    () => call("copyAssets", { copies: [{ from: SCENE, to: "b.scene" }] }),
    () => call("listAssets"),
    () => call("play"),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toThrow("has been moved, deleted or unplugged");
  await call("updateOverlay", { path: SCENE, text: LARGE });
  expect((await call("findUnsavedWork")).map(({ work }) => work.path)).toEqual([SCENE]);
  expect(existsSync(project)).toBe(false);

  move(away, project);
  await save(SCENE, LARGE, hash);
  writeAssets(project, { "later.txt": "Only the watcher gives this an id." });
  await vi.waitFor(() => expect(existsSync(join(project, "assets/later.txt.meta"))).toBe(true), 60_000);
  expect((await call("listAssets")).files.find(({ path }) => path === SCENE).id).toBe(files[0].id);
});
