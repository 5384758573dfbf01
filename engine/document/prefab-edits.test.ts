import { expect, test } from "vitest";
import { Catalog } from "../core/assets.ts";
import { Expansion } from "./expansion.ts";
import { applyToPrefab, revertOverride } from "./overrides.ts";
import { prefabFrom, replaceWithInstance, trailTo, unpackInstances } from "./prefab-edits.ts";
import { applyChange, Draft } from "./records.ts";

const mapOf = (entities) => new Map(Object.entries(entities));
const catalogOf = (prefabs) =>
  new Catalog(Object.entries(prefabs).map(([id, entities]) => ({ id, path: id, kind: "prefab", data: { entities } })));

function edited(entities, edit) {
  const records = mapOf(entities);
  const draft = new Draft(records);
  edit(draft, records);
  applyChange(records, draft.change);
  return Object.fromEntries(records);
}

function expanded(entities, prefabs) {
  const expansion = new Expansion(catalogOf(prefabs), (problem) => expect.fail(problem.message));
  expansion.apply(Object.entries(entities).map(([id, after]) => ({ id, after })));
  return Object.fromEntries(expansion.records);
}

const aims = (entity) => ({ components: { aim: { at: { entity } } } });
const lit = (light) => ({ components: { light } });

test("references into, within and out of a new prefab all hold, and again after unpacking", () => {
  const scene = {
    tower: { name: "Tower", order: "a1", components: { transform: { position: [1, 2, 3], scale: [2, 2, 2] } } },
    gun: {
      name: "Gun",
      parent: "tower",
      ...aims("enemy"),
      scripts: [{ source: { asset: "s" }, fields: { base: { entity: "tower" } } }],
    },
    enemy: { name: "Enemy", ...aims("gun") },
  };
  const prefab = Object.fromEntries(prefabFrom(mapOf(scene), "tower"));
  expect(prefab.gun.components.aim.at).toBeNull();
  const withInstance = edited(scene, (draft, records) => replaceWithInstance(draft, records, "tower", { asset: "p" }));
  expect(Object.keys(withInstance)).toEqual(["tower", "enemy"]);
  expect(expanded(withInstance, { p: prefab })).toMatchObject({
    enemy: aims("tower/gun"),
    "tower/gun": { ...aims("enemy"), scripts: [{ fields: { base: { entity: "tower/tower" } } }] },
  });

  const unpacked = edited(withInstance, (draft, records) => unpackInstances(draft, records, mapOf({ tower: prefab })));
  const gun = Object.keys(unpacked).find((id) => unpacked[id].name === "Gun");
  expect(JSON.parse(JSON.stringify(unpacked).replaceAll(gun, "gun"))).toEqual(scene);
});

const NESTED = {
  lamp: { bulb: { name: "Bulb", ...lit({ range: 1 }) } },
  room: { n: { prefab: { asset: "lamp" }, overrides: { bulb: lit({ angle: 2 }) } }, door: {} },
};

test("unpacking keeps a nested instance, with the overrides of both levels and the children added to it", () => {
  const scene = {
    r: { prefab: { asset: "room" }, overrides: { "n/bulb": lit({ range: 5 }) } },
    moth: { parent: "r/n/bulb" },
  };
  let nested = "";
  const after = edited(
    scene,
    (draft, records) => ([nested] = unpackInstances(draft, records, mapOf({ r: NESTED.room }))),
  );
  expect(after.moth.parent).toBe(`${nested}/bulb`);
  expect(expanded(after, NESTED)[`${nested}/bulb`]).toMatchObject(lit({ range: 5, angle: 2 }));
});

test("applying to a nested entity overrides it in the outer prefab, and an outside reference is refused", () => {
  const overrides = { "n/bulb": lit({ range: 5, pal: { entity: "r/door" }, foe: { entity: "other" } }) };
  const scene = new Draft(mapOf({ r: { prefab: { asset: "room" }, overrides } }));
  const room = new Draft(mapOf(NESTED.room));
  const apply = (name) =>
    applyToPrefab(scene, room, "r/n/bulb", { part: { component: "light" }, name }, NESTED.lamp.bulb);
  apply("range");
  apply("pal");
  expect(() => apply("foe")).toThrow("outside the instance");
  expect(room.get("n").overrides).toEqual({ bulb: lit({ angle: 2, range: 5, pal: { entity: "door" } }) });
  expect(scene.get("r").overrides).toEqual({ "n/bulb": lit({ foe: { entity: "other" } }) });
});

test("overrides hold when a child is renamed, moved or given the same value, and reverting keeps ids and order", () => {
  const scene = {
    i: { order: "a3", prefab: { asset: "p" }, overrides: { bulb: lit({ range: 5 }) } },
    fan: aims("i/bulb"),
  };
  for (const bulb of [{ name: "New", parent: "arm", ...lit({ range: 5 }) }, lit({ range: 1 })]) {
    expect(expanded(scene, { p: { arm: {}, bulb } })["i/bulb"].components.light.range).toBe(5);
  }
  const reverted = edited(scene, (draft) => revertOverride(draft, "i/bulb", {}));
  expect(reverted).toEqual({ i: { order: "a3", prefab: { asset: "p" } }, fan: aims("i/bulb") });
  expect(expanded(reverted, { p: NESTED.lamp })["i/bulb"]).toMatchObject(lit({ range: 1 }));
});

test("reverting the last field of an added component keeps the component", () => {
  const scene = { i: { prefab: { asset: "p" }, overrides: { arm: lit({ range: 5 }) } } };
  const slot = { part: { component: "light" }, name: "range" };
  expect(edited(scene, (draft) => revertOverride(draft, "i/arm", slot, {})).i.overrides).toEqual({ arm: lit({}) });
});

test("the way from one prefab down to another is found", () => {
  expect(trailTo(catalogOf(NESTED), { asset: "room" }, "lamp")).toEqual(["room", "lamp"]);
  expect(trailTo(catalogOf(NESTED), { asset: "lamp" }, "room")).toBeUndefined();
});
