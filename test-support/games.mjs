// Games with no screen, for unit tests.

import assert from "node:assert/strict";
import * as builtins from "../engine/components.ts";
import { Catalog } from "../engine/core/assets.ts";
import { createGame } from "../engine/create-game.ts";
import { addEntities } from "../engine/scene/load.ts";

/**
 * A game with every built-in component. `scripts` are classes and `assets` are entries less id and path, both by path.
 * An asset's `content` is its file: bytes, or anything else as JSON. The game's `reported` collects its problems.
 */
export function makeGame({ entities = {}, scripts = {}, assets = {}, components = [], ...options } = {}) {
  const entries = [
    ...Object.keys(scripts).map((path) => ({ id: path, path, kind: "script" })),
    ...Object.entries(assets).map(([path, { content, ...entry }]) => ({
      id: path,
      path,
      file: content && path,
      ...entry,
    })),
  ];
  const readFile = async (file) => {
    const { content } = assets[file];
    return Uint8Array.from(content instanceof Uint8Array ? content : Buffer.from(JSON.stringify(content))).buffer;
  };
  const game = createGame({
    components: [...Object.values(builtins), ...components],
    catalog: new Catalog(entries),
    scripts,
    readFile,
    ...options,
  });
  const reported = [];
  game.problems.on((problem) => reported.push(problem));
  addEntities(game, Object.entries(entities));
  return Object.assign(game, { reported });
}

async function checksumsTo(game, lastTick) {
  const checksums = [];
  while (game.tick < lastTick) {
    await game.stepTo(game.tick + 1);
    checksums.push(`${game.tick}: ${game.checksum()}`);
  }
  return checksums;
}

/**
 * The test that every feature must pass. `make` returns a new game, the same each time. A game that is restored to
 * each tick of `at`, and then goes on, must match tick for tick a second game that ran straight to `ticks`.
 * `events` are outside events, as `[{ tick, event }]`. Returns the restored game, at `ticks`.
 */
export async function expectRestoreAndContinue(make, { ticks = 60, at = [0, 1, ticks >> 1], events = [] } = {}) {
  const straight = await make();
  straight.outside.play(events, ticks);
  const first = straight.tick;
  const expected = await checksumsTo(straight, ticks);
  assert.deepEqual(straight.reported ?? [], [], "The game reported problems.");

  const game = await make();
  game.outside.play(events, ticks);
  const saved = [];
  for (const tick of at.toSorted((a, b) => a - b)) {
    await game.stepTo(tick);
    saved.push({ snapshot: game.snapshot(), checksum: game.checksum() });
  }
  await game.stepTo(ticks);
  // Backwards and then forwards, since rewinding goes both ways and reuses its snapshots.
  for (const { snapshot, checksum } of [...saved.toReversed(), ...saved]) {
    game.restore(snapshot);
    assert.equal(game.checksum(), checksum, `Restoring tick ${snapshot.tick} gave another state.`);
    const message = `The game went another way after restoring tick ${snapshot.tick}.`;
    assert.deepEqual(await checksumsTo(game, ticks), expected.slice(snapshot.tick - first), message);
  }
  return game;
}
