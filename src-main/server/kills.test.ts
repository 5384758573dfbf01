import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { png } from "../../test-support/images.mjs";
import { CUBE_OBJ } from "../../test-support/model-files.mjs";
import { diorama, makeProject, startBackend } from "../../test-support/projects.mjs";
import { clientOf, countOf, draws, filesUnder } from "../../test-support/strain.mjs";
import { isClutter } from "../library/scan.ts";
import { hashOf } from "../project/files.ts";

const ROUNDS = countOf(4, 200);
const LONGEST_LIFE_MS = 500;

const sceneOf = (stamp) =>
  JSON.stringify({ entities: Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [at, { name: `${stamp}` }])) });
const CONTENTS = {
  "a.scene": sceneOf,
  "b.scene": sceneOf,
  "a.glsl": (stamp) => `// ${stamp}\n`.repeat(5000),
  "a.png": (stamp) => png(stamp, 96).toString("latin1"),
  "a.obj": (stamp) => `# ${stamp}\n${CUBE_OBJ}`,
};
const bytesOf = (text) => Buffer.from(text, "latin1");

test(`killing the backend in ${ROUNDS} rounds of saving and importing damages no file and changes no id`, async () => {
  const first = Object.entries(CONTENTS).map(([path, make]) => [path, bytesOf(make(0))]);
  const project = makeProject({ ...Object.fromEntries(first), "here.txt": "It moves." });
  const assets = join(project, "assets");
  expect(diorama("import", project).status).toBe(0);
  const idOf = (path) => JSON.parse(readFileSync(join(assets, `${path}.meta`), "utf8")).id;
  const ids = Object.fromEntries(Object.keys(CONTENTS).map((path) => [path, idOf(path)]));
  const moverId = idOf("here.txt");
  const { below } = draws();
  let stamp = 0;
  let answers = 0;
  /** What a save that was under way would have left to be offered back. */
  let unsaved = [];

  for (let round = 0; round < ROUNDS; round++) {
    // A dead process's lock only runs out with time.
    rmSync(join(project, "library", "identities.lock"), { recursive: true, force: true });
    const client = clientOf(await startBackend(project));
    const offered = await client.call("findUnsavedWork");
    for (const { work } of offered) expect(unsaved, `round ${round} offers ${work.path}`).toContain(work.text);
    await client.call("forgetUnsavedWork", { names: offered.map(({ name }) => name) });
    const { files } = await client.call("listAssets", { waitFor: [] });
    const mover = files.find(({ path }) => path.endsWith("here.txt"));
    expect(mover.id, `round ${round}`).toBe(moverId);

    const before = filesUnder(assets);
    // For each file: the version last answered for, then any that is on its way.
    const allowed = Object.fromEntries(Object.keys(CONTENTS).map((path) => [path, [before[path]]]));
    const replace = async (path) => {
      const [old, text] = [allowed[path][0], CONTENTS[path](++stamp)];
      const [isMedia, replaces] = [/png|obj/.test(path), hashOf(bytesOf(old))];
      allowed[path] = [old, text];
      if (!isMedia) await client.call("updateOverlay", { path, text, base: old });
      await (isMedia ? client.upload : client.save)(path, bytesOf(text), replaces);
      allowed[path] = [text];
    };
    let place = mover.path;
    const move = async () => {
      const to = place === "here.txt" ? "folder/here.txt" : "here.txt";
      await client.call("moveAssets", { moves: [{ from: place, to }] });
      place = to;
    };
    const copy = () => client.call("copyAssets", { copies: [{ from: "scenes", to: `copy ${++stamp}` }] });
    const reimport = async () => {
      await client.call("changeImportSettings", { changes: { "a.obj": { scale: ++stamp } } });
      await client.call("listAssets");
    };
    let isKilled = false;
    const repeat = async (work) => {
      try {
        for (; ; answers++) await work();
      } catch (error) {
        if (!isKilled) return error;
      }
    };
    const works = [...Object.keys(CONTENTS).map((path) => () => replace(path)), move, copy, reimport].map(repeat);
    await setTimeout(below(LONGEST_LIFE_MS));
    isKilled = true;
    await client.kill();
    expect((await Promise.all(works)).filter(Boolean)).toEqual([]);

    const after = filesUnder(assets);
    for (const [path, versions] of Object.entries(allowed)) {
      expect(versions.includes(after[path]), `round ${round}: ${path} is whole`).toBe(true);
      expect(idOf(path), `round ${round}: ${path}`).toBe(ids[path]);
    }
    unsaved = Object.entries(allowed).flatMap(([path, versions]) =>
      versions.slice(1).filter((text) => text !== after[path]),
    );
    const visible = Object.keys(after).filter((path) => !path.split("/").some(isClutter));
    expect(visible.filter((path) => path.endsWith("here.txt")).map((path) => after[path])).toEqual(["It moves."]);
    for (const path of visible) {
      if (path.endsWith("main.scene")) expect(after[path], path).toBe(before["scenes/main.scene"]);
      if (path.endsWith(".meta") && after[path]) expect(JSON.parse(after[path]).id, path).toBeTruthy();
    }
    for (const path of visible)
      if (path.startsWith("copy")) rmSync(join(assets, path.split("/")[0]), { recursive: true, force: true });
  }
  rmSync(join(project, "library", "identities.lock"), { recursive: true, force: true });
  expect(answers).toBeGreaterThan(0);
  expect(diorama("check", project, "--json").json.problems).toEqual([]);
}, 1_800_000);
