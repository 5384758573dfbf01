import fc from "fast-check";
import { expect, test } from "vitest";
import { checkEntities } from "./check.ts";
import { conflictsIn, pathOf, sideOf } from "./conflict.ts";
import { entityFormat, objectFormat } from "./formats.ts";
import { merge } from "./merge.ts";
import { resolve } from "./resolve.ts";

const scene = (entities) => entityFormat.parse("a.scene", JSON.stringify({ entities }));
const plain = ({ records }) => Object.fromEntries(records);
const merged = (base, ours, theirs) => merge(entityFormat, scene(base), scene(ours), scene(theirs));
const lit = (light) => ({ components: { light } });
const reread = (contents) => entityFormat.parse("a.scene", entityFormat.print(contents));
const takeTheirs = (contents) => resolve(contents, conflictsIn(contents.header), "theirs");

test("edits to different fields merge, also where defaults were left out", () => {
  const result = merged(
    { a: {} },
    { a: { name: "A", components: { transform: { position: [1, 0, 0] } } }, b: {} },
    { a: { components: { transform: { scale: [2, 2, 2] } } }, c: {} },
  );
  expect(plain(result)).toEqual({
    a: { name: "A", components: { transform: { position: [1, 0, 0], scale: [2, 2, 2] } } },
    b: {},
    c: {},
  });
  expect(result.header).toEqual({ version: 1 });
});

test("scripts merge by id, and overrides by entity and field", () => {
  const entry = (asset, fields?) => ({ source: { asset }, fields });
  const result = merged(
    { a: { scripts: [entry("x")], overrides: { i: lit({ range: 1 }) } } },
    { a: { scripts: [entry("x", { p: 1 }), entry("y")] } },
    { a: { scripts: [entry("x", { q: 2 }), entry("z")], overrides: { i: lit({ range: 1, angle: 5 }) } } },
  );
  expect(plain(result).a).toEqual({
    scripts: [entry("x", { p: 1, q: 2 }), entry("y"), entry("z")],
    overrides: { i: lit({ angle: 5 }) },
  });
  expect(conflictsIn(result.header)).toEqual([]);
});

test("a path hint is no edit", () => {
  const using = (asset, path) => ({ a: { prefab: { asset, path } } });
  expect(plain(merged(using("1", "old"), using("1", "moved"), using("2", "other")))).toEqual(using("2", "other"));
  expect(plain(merged(using("1", "old"), using("1", "moved"), {}))).toEqual({});
});

test.each([
  [
    "the same field",
    { a: lit({ range: 1 }) },
    { a: lit({ range: 2 }) },
    { a: lit({ range: 3 }) },
    ["a components.light.range"],
  ],
  ["our delete, their edit", { a: {} }, {}, { a: { name: "A" } }, ["a null"]],
  ["our edit, their delete", { a: {} }, { a: { name: "A" } }, {}, ["a null"]],
  ["a removed component", { a: lit({}) }, { a: { components: {} } }, { a: lit({ range: 2 }) }, ["a components.light"]],
  ["their child of our deleted parent", { a: {} }, {}, { a: {}, b: { parent: "a" } }, ["a null", "b null"]],
  ["our child of their deleted parent", { a: {} }, { a: {}, b: { parent: "a" } }, {}, ["a null"]],
  ["a cycle", { a: {}, b: {} }, { a: { parent: "b" }, b: {} }, { a: {}, b: { parent: "a" } }, ["b parent"]],
  [
    "an emptied reference",
    { a: lit({ "x.y": 1 }) },
    { a: lit({}) },
    { a: lit({ "x.y": null }) },
    ["a components.light.x.y"],
  ],
])("%s is a conflict that keeps ours, and can be resolved to theirs", (_name, base, ours, theirs, places) => {
  const result = reread(merged(base, ours, theirs));
  expect(plain(result)).toEqual(ours);
  expect(conflictsIn(result.header).map(({ entity, field }) => `${entity} ${field}`)).toEqual(places);
  expect(plain(takeTheirs(result))).toEqual(theirs);
  expect(takeTheirs(result).header).toEqual({ version: 1 });
});

test("a material merges by uniform", () => {
  const [base, ours, theirs] = [{}, { uniforms: { a: 1, c: 1 } }, { uniforms: { b: 2, c: 2 } }].map((json) =>
    objectFormat.parse("a.material", JSON.stringify(json)),
  );
  const result = merge(objectFormat, base, ours, theirs);
  expect(JSON.parse(objectFormat.print(result))).toEqual({
    version: 1,
    uniforms: { a: 1, b: 2, c: 1 },
    conflicts: [{ entity: null, field: "uniforms.c", base: null, ours: 1, theirs: 2 }],
  });
  expect(JSON.parse(objectFormat.print(takeTheirs(result)))).toEqual({ version: 1, uniforms: { a: 1, b: 2, c: 2 } });
});

test("a chain of 20,000 parents merges", () => {
  const chain = Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [at, at ? { parent: `${at - 1}` } : {}]));
  const result = merged(chain, { ...chain, leaf: { parent: "19999" } }, {});
  expect(result.records.size).toBe(20_001);
  expect(takeTheirs(result).records.size).toBe(0);
});

const small = fc.nat(7);
const edits = fc.array(fc.tuple(fc.constantFrom("set", "set", "unset", "add", "move", "delete"), small, small), {
  maxLength: 8,
});

function edited(start, steps, side) {
  const entities = structuredClone(start);
  const isUnder = (id, top) => id !== undefined && (id === top || isUnder(entities[id].parent, top));
  for (const [at, [kind, first, second]] of steps.entries()) {
    const ids = Object.keys(entities);
    const [id, other] = [ids[first % ids.length], ids[second % ids.length]];
    if (kind === "add" || !id) entities[side + at] = { parent: id, ...lit({}) };
    else if (kind === "set") entities[id].components.light[`f${second % 3}`] = side + at;
    else if (kind === "unset") delete entities[id].components.light[`f${second % 3}`];
    else if (kind === "move") entities[id].parent = isUnder(other, id) ? undefined : other;
    else for (const gone of ids.filter((each) => isUnder(each, id))) delete entities[gone];
  }
  return JSON.parse(JSON.stringify(entities));
}

function treeFaults({ records }) {
  const faults = [];
  checkEntities(records, [], (severity, _at, message) => severity === "error" && faults.push(message));
  return faults;
}

test("a merge drops no edit, and leaves a sound tree however it is resolved", () => {
  const first = Object.fromEntries([..."abcd"].map((id) => [id, lit({ f0: 0 })]));
  const paths = [["parent"], ...[0, 1, 2].map((at) => ["components", "light", `f${at}`])];
  const valueAt = (root, path) => path.reduce((value, name) => value?.[name], root);
  fc.assert(
    fc.property(edits, edits, edits, (before, ourEdits, theirEdits) => {
      const base = edited(first, before, "base");
      const sides = { ours: edited(base, ourEdits, "ours"), theirs: edited(base, theirEdits, "theirs") };
      const result = reread(merged(base, sides.ours, sides.theirs));
      const conflicts = conflictsIn(result.header);
      for (const [side, entities] of Object.entries(sides)) {
        for (const id of Object.keys({ ...base, ...entities })) {
          const own = conflicts.filter(({ entity }) => entity === id);
          if (!entities[id]) {
            expect(!result.records.has(id) || own.some((conflict) => !sideOf(conflict, side))).toBe(true);
            continue;
          }
          expect(Boolean(base[id]) || result.records.has(id) || own.length > 0).toBe(true);
          for (const path of paths) {
            const value = valueAt(entities[id], path);
            if (value === valueAt(base[id], path)) continue;
            const listed = own
              .filter((conflict) => pathOf(conflict).every((name, at) => path[at] === name))
              .map((conflict) => valueAt(sideOf(conflict, side), path.slice(pathOf(conflict).length)));
            const kept = result.records.has(id) ? [valueAt(result.records.get(id), path)] : [];
            expect([...kept, ...listed]).toContain(value);
          }
        }
      }
      const resolutions = [conflicts, ...conflicts.map((one) => [one])].map((some) => resolve(result, some, "theirs"));
      expect([result, ...resolutions].flatMap(treeFaults)).toEqual([]);
    }),
    { seed: 4, numRuns: 1500 },
  );
});
