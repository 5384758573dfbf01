import { expect, test, vi } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { Page } from "../player/page.ts";
import { meshLoader } from "../render/gpu-mesh.ts";
import { fetchAssets } from "../scene/fetch.ts";
import { packScene } from "../scene/packed-scene.ts";

const ASSETS = {
  "a.png": { kind: "image", content: [1] },
  "b.png": { kind: "image", content: [2] },
  "a.material": { kind: "material", data: { uniforms: { map: { asset: "b.png" } } } },
  "next.scene": {
    kind: "scene",
    content: packScene(new Map([["box", { components: { material: { material: { asset: "a.material" } } } }]])),
  },
};

function setUp() {
  const game = makeGame({ assets: ASSETS });
  const read = vi.spyOn(game.resources, "readFile");
  const loader = { kinds: ["image"], load: vi.fn((_entry, bytes) => bytes()), free: vi.fn() };
  return { game, resources: game.resources, read, loader };
}

test("fifty users cause one read, and the last one frees it", async () => {
  const { resources, read, loader } = setUp();
  const names = ["a.png", { asset: "lost id", path: "a.png" }];
  const users = Array.from({ length: 50 }, (_, at) => resources.acquire(names[at % 2], loader));
  await resources.idle();
  expect([read.mock.calls.length, loader.load.mock.calls.length, users[0].count]).toEqual([1, 1, 50]);
  for (const user of users.slice(1)) user.release();
  expect(loader.free).not.toHaveBeenCalled();
  users[0].release();
  expect([loader.free.mock.calls.length, resources.all]).toEqual([1, []]);
});

test("what is released while it loads is freed when it arrives", async () => {
  const { resources, loader } = setUp();
  const resource = resources.acquire("a.png", loader);
  resource.release();
  await resource.loaded;
  expect([loader.free.mock.calls.length, resource.value]).toEqual([1, undefined]);
});

test("a missing mesh shows a placeholder, logs once, and heals", () => {
  const { game, resources } = setUp();
  resources.acquire("builtin/sphere", meshLoader).release();
  const mesh = resources.acquire("builtin/sphere", meshLoader);
  expect([...mesh.value.parts[0].attributes.color.array.slice(0, 4)]).toEqual([255, 0, 255, 255]);
  expect(game.reported).toMatchObject([{ path: "builtin/sphere", message: "This asset is missing." }]);
  resources.catalog.update([{ id: "builtin/sphere", path: "builtin/sphere", kind: "mesh" }]);
  expect([mesh.status, mesh.value.parts[0].attributes.color.array[1]]).toEqual(["ready", 255]);
});

test("a fetch warms a scene and all that it uses, with progress that replays", async () => {
  const { game, resources, read, loader } = setUp();
  game.use(Page).open({ signal: new AbortController().signal });
  const fetch = fetchAssets(game, "next.scene", "a.png");
  const seen = [];
  while (!fetch.isDone) {
    expect(game.step()).toBe(true);
    seen.push(fetch.progress);
    await Promise.resolve();
  }
  expect(seen.some((progress) => progress > 0 && progress < 1)).toBe(true);
  const image = resources.acquire("b.png", loader);
  await image.loaded;
  expect([image.value.byteLength, read.mock.calls.flat().sort()]).toEqual([3, ["a.png", "b.png", "next.scene"]]);

  const events = game.outside.recording;
  const make = () => {
    const again = makeGame({ assets: ASSETS });
    const track = again.state.track("seen", []);
    let replayed = null;
    const run = () => {
      if (again.tick === 1) replayed = fetchAssets(again, "next.scene", "a.png");
      track.push(replayed.progress);
    };
    again.tasks.add({ name: "Watch", phase: "Update", run });
    return Object.assign(again, { track });
  };
  const replay = await expectRestoreAndContinue(make, { ticks: seen.length, at: [1, 2], events });
  expect(replay.track).toEqual(seen);

  fetch.release();
  game.step();
  expect(resources.all).toEqual([image]);
});

test("with no screen, a fetch is done at once", () => {
  expect(fetchAssets(setUp().game, "next.scene").isDone).toBe(true);
});
