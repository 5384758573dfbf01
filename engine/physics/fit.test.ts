import { expect, test } from "vitest";
import { makeGame } from "../../test-support/games.mjs";
import { fitNewShapes } from "./fit.ts";
import { arcadeLimitsOf } from "./limits.ts";

const assets = {
  statue: { kind: "mesh", data: { bounds: { min: [-1, 0, -0.5], max: [1, 3, 0.5] } } },
  "hero.png": { kind: "image", data: { width: 16, height: 32, pixelsPerUnit: 16 } },
};
const showing = (asset) => ({ mesh: { mesh: { asset } } });
const entityWith = (components, others = {}) =>
  makeGame({ assets, entities: { it: { components }, ...others } }).world.byId("it");

test.each([
  [showing("builtin/cube"), {}],
  [showing("builtin/sphere"), { type: "sphere" }],
  [showing("builtin/capsule"), { type: "capsule" }],
  [showing("builtin/plane"), { offset: [0, -0.01, 0], size: [1, 0.02, 1] }],
  [showing("statue"), { offset: [0, 1.5, 0], size: [2, 3, 1] }],
  [{ sprite: { image: { asset: "hero.png" }, pivot: [0.5, 0] } }, { flat: true, offset: [0, 1, 0], size: [1, 2, 1] }],
])("a new collider fits %j", (components, shape) => {
  expect(fitNewShapes(entityWith(components), undefined, {})).toEqual({ shapes: [shape] });
});

test("an entity that shows nothing itself is fitted to what lies below it", () => {
  const child = { parent: "it", components: { ...showing("statue"), transform: { rotation: [0, 0, -90] } } };
  const entity = entityWith({ transform: { position: [9, 9, 9], scale: [2, 2, 2] } }, { child });
  expect(fitNewShapes(entity, undefined, {})).toEqual({ shapes: [{ offset: [1.5, 0, 0], size: [3, 2, 1] }] });
});

test("an added shape is fitted, a retyped one keeps its place, and no other edit is touched", () => {
  const entity = entityWith(showing("statue"));
  const [head, feet] = [
    { name: "head", type: "sphere" },
    { name: "feet", trigger: true, offset: [0, 1, 0], size: [2, 3, 1] },
  ];
  const edited = (...shapes) => fitNewShapes(entity, { shapes: [head, feet] }, { shapes }).shapes;
  expect(edited(head, feet, {})).toEqual([head, feet, { offset: [0, 1.5, 0], size: [2, 3, 1] }]);
  expect(edited(head, { ...feet, type: "capsule" })[1]).toEqual({
    ...feet,
    type: "capsule",
    size: undefined,
    radius: 1,
    height: 3,
  });
  expect(edited(head, { ...feet, type: "hull" })[1]).toEqual({
    name: "feet",
    trigger: true,
    type: "hull",
    mesh: { asset: "statue" },
  });
  for (const shapes of [[feet, head], [feet], [head, feet, feet], [{ ...head, radius: 2 }, feet]])
    expect(edited(...shapes)).toEqual(shapes);
});

test("arcade's limits are those of the shapes as they are turned", () => {
  const limits = (rotation, ...shapes) => arcadeLimitsOf(entityWith({ transform: { rotation }, collider: { shapes } }));
  expect(limits([0, 90, 180], {}, { type: "ramp" })).toEqual([]);
  expect(limits([0, 30, 0], { type: "sphere" }, { type: "capsule" })).toEqual([]);
  expect(limits([0, 0, 30], {}, {}, { type: "hull" })).toEqual([
    "keeps a tilted box upright",
    "treats a hull as the box around it",
  ]);
});
