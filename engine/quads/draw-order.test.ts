import fc from "fast-check";
import { expect, test } from "vitest";
import { makeGame } from "../../test-support/games.mjs";
import { DrawOrder } from "./draw-order.ts";

test("through any changes, the order is by depth, then by y if asked, then as in the tree", () => {
  const step = fc.tuple(
    fc.constantFrom("add", "add", "move", "hide", "show", "destroy", "reparent", "draw"),
    fc.nat(),
    fc.nat(2),
    fc.nat(2),
  );
  const property = fc.property(fc.array(step, { maxLength: 80, size: "max" }), fc.boolean(), (steps, byHeight) => {
    const { world } = makeGame();
    const order = new DrawOrder(world.transforms);
    const shown = new Set();
    const show = (entity, isShown) => {
      order[isShown ? "show" : "hide"](entity.slot, 2);
      shown[isShown ? "add" : "delete"](entity);
    };
    for (const [action, pick, y, z] of [...steps, ["draw"]]) {
      const entity = action === "add" ? world.create() : [...world.entities.values()][pick % world.entities.size];
      if (entity && (action === "add" || action === "move")) entity.transform.position.set(0, y, z);
      if (entity && ["add", "show", "hide", "destroy"].includes(action))
        show(entity, action === "add" || action === "show");
      if (action === "destroy") entity?.destroy();
      if (action === "reparent") entity?.setParent(null);
      world.settle();
      if (action !== "draw") continue;
      order.update(0, 0, 1, byHeight, 1);
      const expected = world
        .childrenOf(null)
        .filter((each) => shown.has(each))
        .sort(
          ({ transform: { position: a } }, { transform: { position: b } }) => a.z - b.z || (byHeight ? b.y - a.y : 0),
        );
      const listed = [...order.slots.subarray(0, order.count)];
      expect(listed).toEqual(expected.map(({ slot }) => slot));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
