import fc from "fast-check";
import { expect, test } from "vitest";
import { makeGame } from "../../test-support/games.mjs";
import { addEntities, addScene } from "./load.ts";
import { packScene, unpackScene } from "./packed-scene.ts";

const assets = {
  "pair.prefab": {
    kind: "prefab",
    data: { entities: { top: { order: 1, components: { mesh: {} } }, low: { parent: "top", name: "Low" } } },
  },
};

const triple = fc.tuple(...Array(3).fill(fc.constantFrom(0, 1, -2.5, 90)));
const record = fc.record(
  {
    name: fc.constantFrom("A", "B"),
    order: fc.constantFrom(0, 2, "a0"),
    enabled: fc.boolean(),
    prefab: fc.constant({ asset: "pair.prefab" }),
    components: fc.record(
      {
        transform: fc.record({ position: triple, rotation: triple, scale: triple }, { requiredKeys: [] }),
        mesh: fc.constantFrom({}, { castShadows: false }),
        material: fc.constant({}),
      },
      { requiredKeys: [] },
    ),
  },
  { requiredKeys: [] },
);

/** Each may be below an earlier one, or below a part of that one if it is an instance. */
const scenes = fc
  .array(fc.tuple(record, fc.nat(), fc.constantFrom("", "/top", "/low")), { maxLength: 25 })
  .map((rows) =>
    rows.map(([own, pick, part], at) => {
      const above = pick % (at * 2 + 1);
      const parent = above < at ? `e${above}${rows[above][0].prefab ? part : ""}` : undefined;
      return [`e${at}`, JSON.parse(JSON.stringify({ ...own, parent }))];
    }),
  );

test("a packed scene makes the world that its records do", () => {
  fc.assert(
    fc.property(scenes, (pairs) => {
      const [fromRecords, fromPack] = [makeGame({ assets }), makeGame({ assets })];
      addEntities(fromRecords, pairs);
      addScene(fromPack, unpackScene(packScene(new Map(pairs)).buffer));
      expect([...fromPack.world.entities.keys()]).toEqual([...fromRecords.world.entities.keys()]);
      expect(fromPack.checksum()).toBe(fromRecords.checksum());
      const matricesOf = ({ world }) => [...world.entities.values()].map(({ transform }) => [...transform.worldMatrix]);
      expect(matricesOf(fromPack)).toEqual(matricesOf(fromRecords));
    }),
    { seed: 1, numRuns: 300 },
  );
});
