import { afterEach, expect, test, vi } from "vitest";
import { png } from "../../test-support/images.mjs";
import { CUBE_OBJ } from "../../test-support/model-files.mjs";
import { mainScene, makeProject, writeAssets } from "../../test-support/projects.mjs";
import { Library } from "../library/library.ts";
import { mediaWorkers } from "../library/workers.ts";
import { Project } from "../project/project.ts";
import { planBuild } from "./plan.ts";

afterEach(() => vi.restoreAllMocks());

/** Files under `endless/` import only when `state.isEndless` is off. Until then they last until they are stopped. */
async function start(files) {
  const state = { isEndless: true, begun: [] };
  const { lanes } = mediaWorkers;
  const hurry = lanes.hurry.bind(lanes);
  // The queue stands still until something in it is waited for.
  const hurried = new Promise((resolve) =>
    vi.spyOn(lanes, "hurry").mockImplementation((tasks) => resolve(hurry(tasks))),
  );
  const real = mediaWorkers.import.bind(mediaWorkers);
  vi.spyOn(mediaWorkers, "import").mockImplementation(async (meta, view, stop) => {
    state.begun.push(meta.path);
    if (state.isEndless && meta.path.startsWith("endless/"))
      await new Promise((end) => stop.addEventListener("abort", end));
    await hurried;
    return real(meta, view, stop);
  });
  const folder = makeProject(files);
  return { folder, state, library: new Library(await Project.open(folder)) };
}

const pathsIn = ({ manifest }) => manifest.assets.map(({ path }) => path);
const statusOf = (library, wanted) => library.files.find(({ path }) => path === wanted).status;

test("a build waits for all that it reaches, which goes first, and for nothing else", async () => {
  const unused = Array.from({ length: 40 }, (_, at) => [`a/${at}.png`, png(at)]);
  const { library, state } = await start({
    ...Object.fromEntries(unused),
    "endless/a.png": png(1),
    "z/cube.obj": CUBE_OBJ,
    "z/skins/1.png": png(2),
    "z/a.ts":
      'import { Script } from "diorama";\nexport default class extends Script({}) { skin = "z/skins/" + this.game.tick; }',
    ...mainScene({ a: { prefab: { asset: "z/cube.obj" }, scripts: [{ source: { asset: "z/a.ts" } }] } }),
  });
  const plan = await planBuild(library);
  expect(plan.problems).toEqual([]);
  expect(pathsIn(plan)).toEqual(expect.arrayContaining(["z/cube.obj", "z/skins/1.png"]));
  expect(state.begun.slice(0, state.begun.indexOf("z/cube.obj"))).not.toContain("endless/a.png");
  expect(statusOf(library, "endless/a.png")).toBe("waiting");
  await library.close();
});

test("a cancelled import stays stopped until its file changes, a build needs it, or it is resumed", async () => {
  const { library, state, folder } = await start({
    "endless/changed.obj": CUBE_OBJ,
    "endless/needed.obj": CUBE_OBJ,
    "endless/resumed.obj": CUBE_OBJ,
    ...mainScene({ a: { prefab: { asset: "endless/needed.obj" } } }),
  });
  const statuses = () => library.files.filter(({ kind }) => kind === "model").map(({ status }) => status);
  await library.refreshDocuments();
  await library.cancel();
  state.isEndless = false;
  await library.refresh();
  expect([statuses(), library.progress]).toMatchObject([Array(3).fill("waiting"), { total: 3, isStopped: true }]);
  writeAssets(folder, { "endless/changed.obj": `${CUBE_OBJ}\n` });
  await library.refresh();
  expect(statuses()).toEqual(["imported", "waiting", "waiting"]);
  expect((await planBuild(library)).problems).toEqual([]);
  expect(statuses()).toEqual(["imported", "imported", "waiting"]);
  await library.resume();
  expect([statuses(), library.progress]).toEqual([Array(3).fill("imported"), undefined]);
});
