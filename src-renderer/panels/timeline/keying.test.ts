import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { Animator, Collider, Light, TransformComponent } from "../../../engine/components.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { openBackend } from "../../../test-support/backend.mjs";
import { mainScene, makeProject } from "../../../test-support/projects.mjs";
import { moveMarks } from "./clip-edits.ts";

const keys = (...pairs) => pairs.map(([at, value]) => ({ at, value }));
const project = makeProject({
  "lamp.prefab": { version: 1, entities: { bulb: { name: "Bulb", components: { light: { type: "point" } } } } },
  "show.clip": {
    version: 1,
    note: "kept",
    tracks: [
      { field: "collider.shapes.1.radius", keys: keys([0, 1], [1, 2], [2, 9]) },
      { field: "transform.scale", keys: keys([0, "tall"]) },
      { target: "Gone", field: "enabled", keys: keys([0, true]) },
    ],
  },
  ...mainScene({
    top: { name: "Top", components: { collider: { shapes: [{}, { type: "sphere" }] } } },
    lamp: { name: "Lamp", parent: "top", prefab: { asset: "lamp.prefab" } },
    twin1: { name: "Twin", parent: "top", order: "a1" },
    twin2: { name: "Twin", parent: "top", order: "a2" },
    outsider: { name: "Outsider" },
  }),
});
const backend = await openBackend(project);
vi.stubGlobal("location", { hash: "" });
vi.stubGlobal("navigator", { userAgent: "" });
vi.stubGlobal("fetch", backend.fetch);
const modules = ["assets", "documents", "history", "scene", "scene-actions"].map((name) => `../../state/${name}.ts`);
const page = {};
for (const path of [...modules, "./keying.ts", "./state.ts", "./take.ts"]) Object.assign(page, await import(path));
await page.refreshAssets();
await page.openScene("scenes/main.scene");
const { scene } = page.useScene.getState();
const clip = await page.openObject("show.clip");

/** What the panel does whenever the scene or the clip changes. */
function show(mode, time = 0.5) {
  const take = new page.Take(scene, scene.game.world.byId("top"), clip);
  page.useTimeline.setState({ take, mode, time, chosen: [] });
  page.divertEdits({
    record: (id) => take.recordsAt(time).get(id),
    edit: (label, edit) => page.editWhilePreviewing(take, label, edit),
  });
  return take;
}
const set = (id, type, name, value) => page.editScene("Set", (draft) => setField(draft, id, type, name, value));
const tracks = () => clip.records.get("whole").tracks;
const shownShapes = () => page.shownRecords.get("top").components.collider.shapes;

beforeEach(() => page.goToStep(0));
afterAll(() => backend.close());

test("recording inside a prefab instance makes a track, from the old value, and no override", () => {
  show("record");
  set("lamp/bulb", Light, "intensity", 4);
  expect(tracks()[3]).toMatchObject({ target: "Lamp/Bulb", field: "light.intensity", keys: keys([0, 1], [0.5, 4]) });
  expect([scene.document.isDirty, clip.records.get("whole").note]).toEqual([false, "kept"]);
});

test("what cannot be keyed goes to the scene, and a name that two siblings share is refused", () => {
  show("record");
  set("outsider", TransformComponent, "position", [1, 2, 3]);
  set("lamp/bulb", Light, "type", "spot");
  set("twin2", TransformComponent, "position", [1, 2, 3]);
  page.editScene("Add", (draft) => setField(draft, "twin1", Animator, "speed", 2));
  expect(page.useHistory.getState().done).toHaveLength(3);
  expect([clip.isDirty, scene.records.get("twin2").components]).toEqual([false, undefined]);
});

test("an edit that writes a whole list takes no previewed value into the scene", () => {
  show("preview");
  expect(shownShapes()[1].radius).toBe(1.5);
  set("top", Collider, "shapes", shownShapes().slice(1));
  set("top", Collider, "shapes", shownShapes().toReversed());
  expect([scene.document.isDirty, clip.isDirty]).toEqual([false, false]);
  set("top", Collider, "shapes", shownShapes().with(1, { ...shownShapes()[1], trigger: true }));
  expect(scene.records.get("top").components.collider.shapes).toEqual([{}, { type: "sphere", trigger: true }]);
});

test("an edit of both a keyed field and another is one undo step", () => {
  show("preview");
  set("top", Collider, "shapes", [{}, { type: "capsule", radius: 7 }]);
  expect(scene.records.get("top").components.collider.shapes).toEqual([{}, { type: "capsule" }]);
  expect(tracks()[0].keys[1]).toEqual({ at: 0.5, value: 7 });
  page.undo();
  expect([scene.document.isDirty, clip.isDirty]).toEqual([false, false]);
});

test("a dragged key replaces only the one that it ends on, and stops at the start", () => {
  show("off");
  page.useTimeline.setState({ chosen: ["1 2"] });
  const start = page.useTimeline.getState();
  const dragBy = (seconds) => {
    page.editClip("Move Keys", (_, marks) => moveMarks(marks, seconds), start);
    return [tracks()[0].keys, page.useTimeline.getState().chosen];
  };
  expect(dragBy(-1)).toEqual([keys([0, 1], [1, 9]), ["1 1"]]);
  expect(dragBy(-1.5)).toEqual([keys([0, 1], [0.5, 9], [1, 2]), ["1 1"]]);
  expect(dragBy(-5)).toEqual([keys([0, 9], [1, 2]), ["1 0"]]);
});

test("tracks that cannot play say why, and the others still preview", () => {
  const { tracks, clip } = show("preview");
  expect(tracks[1].fault).toContain("transform.scale needs keys");
  expect([tracks[2].entity, clip.duration]).toEqual([undefined, 2]);
});
