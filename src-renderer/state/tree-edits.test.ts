import fc from "fast-check";
import { expect, test } from "vitest";
import { Catalog } from "../../engine/core/assets.ts";
import { Game } from "../../engine/core/game.ts";
import { Signal } from "../../engine/core/signal.ts";
import { Expansion } from "../../engine/document/expansion.ts";
import { entityFormat } from "../../engine/document/formats.ts";
import { applyChange, Draft, invertChange } from "../../engine/document/records.ts";
import { applyToWorld } from "../../engine/scene/apply.ts";
import { followOrder } from "../../engine/scene/follow-order.ts";
import { SceneTree } from "./scene-tree.ts";
import {
  copyEntities,
  deleteEntities,
  duplicateEntities,
  groupEntities,
  moveEntities,
  pasteEntities,
} from "./tree-edits.ts";

const CAR = { id: "car", path: "car.prefab", kind: "prefab", data: { entities: { wheel: { name: "Wheel" } } } };

function open(entities) {
  const catalog = new Catalog([CAR]);
  const expansion = new Expansion(catalog, () => {});
  const records = new Map();
  const game = new Game({ components: [], catalog });
  const scene = { game, records: expansion.records, document: { records }, changed: new Signal() };
  const apply = (change) => {
    applyChange(records, change);
    const expanded = expansion.apply(change);
    applyToWorld(game, expanded);
    followOrder(game.world, expanded, expansion.records);
    game.world.settle();
    scene.changed.emit(expanded);
  };
  apply(Object.entries(entities).map(([id, after]) => ({ id, after })));
  const tree = new SceneTree(scene);
  const done = [];
  return {
    tree,
    records,
    text: () => entityFormat.print({ header: {}, records }),
    matrixOf: (id) => [...game.world.byId(id).transform.worldMatrix],
    undo: () => apply(invertChange(done.pop())),
    edit(change, ...rest) {
      const draft = new Draft(records);
      const result = change(draft, tree, ...rest);
      done.push(draft.change);
      apply(done.at(-1));
      return result;
    },
  };
}

const posed = (transform, more = {}) => ({ ...more, components: { transform } });
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 3));
const CHILD = posed({ position: [1, 0, 3], rotation: [10, 20, 30], scale: [1, -2, 3] });

test.each([
  ["a mirrored", [-2, 2, 2], 0],
  ["a twice mirrored", [-1, -1, 1], 0],
  ["an uneven", [1, 5, 0.2], 9],
  ["a zero", [2, 0, 2], 9],
])("reparenting under %s scale holds the position, and undo is exact", (_name, scale, heldFrom) => {
  const scene = open({ child: CHILD, parent: posed({ position: [4, 0, -1], rotation: [0, 70, 0], scale }) });
  const [text, matrix] = [scene.text(), scene.matrixOf("child")];
  scene.edit(moveEntities, ["child"], { parent: "parent" });
  expect(scene.matrixOf("child").slice(heldFrom)).toEqual(near(matrix.slice(heldFrom)));
  expect(scene.text()).not.toContain("null");
  scene.undo();
  expect(scene.text()).toBe(text);
});

test("passing through a parent with no size at all loses nothing", () => {
  const scene = open({ child: CHILD, parent: posed({ position: [1, 0, 3], scale: [0, 0, 0] }) });
  scene.edit(moveEntities, ["child"], { parent: "parent" });
  expect(scene.matrixOf("child").slice(9)).toEqual([1, 0, 3]);
  scene.edit(moveEntities, ["child"], {});
  expect(scene.records.get("child").components).toEqual(CHILD.components);
});

test("copies refer to each other, and an instance keeps what was put on its parts", () => {
  const scene = open({
    car: {
      name: "Car",
      prefab: { asset: "car" },
      components: { aim: { at: { entity: "car/wheel" }, sun: { entity: "sun" } } },
    },
    cap: { name: "Cap", parent: "car/wheel" },
  });
  const [copy] = scene.edit(duplicateEntities, ["car"]);
  expect(scene.records.get(copy)).toMatchObject({
    name: "Car 2",
    components: { aim: { at: { entity: `${copy}/wheel` }, sun: { entity: "sun" } } },
  });
  expect(scene.tree.childrenOf(`${copy}/wheel`)).toHaveLength(1);
  const [spare] = scene.edit(duplicateEntities, ["car/wheel"]);
  expect(scene.records.get(spare)).toMatchObject({ name: "Wheel 2", parent: "car" });
});

test("cutting and pasting keeps ids, so references to them hold", () => {
  const scene = open({ door: { name: "Door" }, hinge: { parent: "door" } });
  const clip = copyEntities(scene.tree, ["door"]);
  scene.edit(deleteEntities, ["door"]);
  scene.edit(pasteEntities, clip, () => ({}));
  expect([...scene.records.keys()]).toEqual(["door", "hinge"]);
});

test("any run of tree edits puts rows where asked, moves nothing in the world, and undoes to the same bytes", () => {
  const orders = [undefined, 3, 3, "a0", "a0", "typed by hand!", "a5", undefined];
  const entities = Object.fromEntries(
    orders.map((order, at) => [
      `e${at}`,
      posed(
        { position: [at, 1, 0], rotation: [0, at * 40, 0] },
        { ...(order && { order }), ...(at > 5 && { parent: "e1" }) },
      ),
    ]),
  );
  const steps = fc.array(fc.tuple(fc.nat(3), fc.nat(), fc.nat(), fc.nat()), { maxLength: 12 });
  const property = fc.property(steps, (run) => {
    const scene = open(entities);
    const { tree, records } = scene;
    const text = scene.text();
    for (const [kind, a, b, c] of run) {
      const ids = [...records.keys()];
      const matrices = ids.map(scene.matrixOf);
      const [id, other] = [ids[a % ids.length], ids[b % ids.length]];
      const parent = c % 2 === 0 || tree.topsOf([id, other]).join() === id ? undefined : other;
      const siblings = tree.childrenOf(parent).filter((sibling) => sibling !== id);
      const at = c % (siblings.length + 1);
      if (kind === 0) scene.edit(groupEntities, tree.topsOf([id, other]));
      else if (kind === 1) scene.edit(duplicateEntities, tree.topsOf([id, other]));
      else {
        scene.edit(moveEntities, [id], { parent, before: siblings[at] });
        expect(tree.childrenOf(parent)).toEqual(siblings.toSpliced(at, 0, id));
      }
      expect(ids.map(scene.matrixOf)).toEqual(matrices.map(near));
    }
    const fresh = open(Object.fromEntries(records)).tree;
    for (const id of [undefined, ...records.keys()]) expect(tree.childrenOf(id)).toEqual(fresh.childrenOf(id));
    for (const _step of run) scene.undo();
    expect(scene.text()).toBe(text);
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});
