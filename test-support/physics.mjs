// Small worlds for the tests of collisions, on either back end.

import assert from "node:assert/strict";
import { Collider, Script, Scripts } from "../engine/index.ts";
import { RigidPhysics } from "../engine/physics/rigid/rigid.ts";
import { makeGame } from "./games.mjs";

export const BACKENDS = ["arcade", "rigid"];

/** Keeps its enters and exits in `log`, and counts `duringCollision`. */
export class Recorder extends Script() {
  log = [];
  during = 0;
  onEnter(other, name) {
    this.log.push(`enter ${other.name} ${name}`.trim());
  }
  duringCollision() {
    this.during++;
  }
  onExit(other, name) {
    this.log.push(`exit ${other.name} ${name}`.trim());
  }
}

/** `add(name, position, shapes, components)` makes an entity, and `run(ticks, each)` simulates. */
export function makeWorld(backend, { gravity, ...options } = {}) {
  const features = backend === "rigid" ? [RigidPhysics] : [];
  const game = makeGame({ settings: { physics: { backend, gravity } }, features, ...options });
  const add = (name, [x, y, z = 0], shapes = {}, { rotation, scale, parent, collider, ...components } = {}) => {
    const entity = game.world.create({ name, parent });
    entity.transform.position.set(x, y, z);
    if (rotation) entity.transform.rotation.set(...rotation);
    if (scale) entity.transform.scale.set(...scale);
    entity.add(Collider, { shapes: [shapes].flat(), ...collider });
    for (const [type, values] of Object.entries(components)) entity.add(game.components.get(type), values);
    return entity;
  };
  const attach = (entity, type = Recorder) => game.use(Scripts).attach(entity, type);
  /** Calls `update` from a script of the entity, every tick. */
  const drive = (entity, update) => Object.assign(attach(entity), { update });
  const run = async (ticks, each) => {
    for (let tick = 0; tick < ticks; tick++) {
      await game.stepTo(game.tick + 1);
      each?.();
    }
    if (game.reported.length > 0) throw new Error(game.reported[0].stack ?? game.reported[0].message);
  };
  /** Its top is at y = 0. */
  const floor = (shape = {}, more = {}) => add("floor", [0, -0.5], { size: [200, 1, 200], ...shape }, more);
  return { game, add, attach, drive, run, floor };
}

export function expectNear(vector, expected, tolerance = 0.02) {
  const actual = vector.toJSON();
  const isNear = expected.every((value, axis) => Math.abs(actual[axis] - value) <= tolerance);
  assert.ok(isNear, `[${actual}] should be within ${tolerance} of [${expected}]`);
}
