import { expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { after, changeScene, every, field, find, keepAcrossScenes, Script, scriptOf, spawn } from "../index.ts";
import { packScene } from "./packed-scene.ts";

class Bullet extends Script({ tip: field.entity() }) {
  start() {
    this.startedAt = this.transform.position.toJSON();
    after(this, 0.2, this.end);
  }
  end() {
    this.entity.destroy();
  }
}

class Gun extends Script() {
  start() {
    keepAcrossScenes(this.entity);
    every(this, 0.05, this.fire);
    every(this, 0.4, this.leave);
  }
  fire() {
    spawn(this, "bullet.prefab", { position: [this.game.random.next(), 0, 0] });
  }
  leave() {
    changeScene(this, "two.scene");
  }
}

const prefab = (entities) => ({ kind: "prefab", data: { entities } });
const options = {
  scripts: { "bullet.ts": Bullet, "gun.ts": Gun },
  assets: {
    "bullet.prefab": prefab({
      top: {
        name: "Bullet",
        components: { transform: { scale: [2, 2, 2] } },
        scripts: [{ source: { asset: "bullet.ts" }, fields: { tip: { entity: "tip" } } }],
      },
      tip: { name: "Tip", parent: "top" },
    }),
    "pair.prefab": prefab({ a: { name: "A" }, b: { name: "B" } }),
    "two.scene": {
      kind: "scene",
      content: packScene(
        new Map(
          Object.entries({
            hero: { name: "Second hero" },
            hat: { name: "Hat", parent: "hero" },
            door: { name: "Door" },
          }),
        ),
      ),
    },
    "lost.scene": { kind: "scene" },
  },
};
const names = (game) => [...game.world.entities.values()].map(({ name }) => name);

test("a spawned prefab has its pose and its own references by its start, and leaves nothing behind", async () => {
  const game = makeGame(options);
  const bullets = [1, 2].map((x) => spawn(game, "bullet.prefab", { position: { x, y: 0, z: 0 } }));
  game.step();
  for (const [at, bullet] of bullets.entries()) {
    expect(scriptOf(bullet, Bullet).startedAt).toEqual([at + 1, 0, 0]);
    expect(scriptOf(bullet, Bullet).tip.parent).toBe(bullet);
    expect(bullet.transform.scale.x).toBe(2);
  }
  await game.stepTo(20);
  expect(names(game)).toEqual([]);
  const pair = spawn(game, "pair.prefab");
  expect(spawn(game, "bullet.prefab", { parent: pair, name: "Shot" }).parent).toBe(pair);
  expect([pair.name, ...pair.children.map(({ name }) => name)]).toEqual(["pair", "A", "B", "Shot"]);
});

test("an asset that is missing, unset or of the wrong kind is named at the call", () => {
  const game = makeGame(options);
  expect(() => changeScene(game, "three.scene")).toThrow(/no three.scene.*"include"/);
  expect(() => spawn(game, null)).toThrow("No prefab is chosen");
  expect(() => spawn(game, "two.scene")).toThrow("two.scene is not a prefab");
});

test("a scene changes between two ticks, and a kept entity stays in place and is not doubled", async () => {
  const entities = {
    boat: { name: "Boat", components: { transform: { position: [5, 0, 0] } } },
    hero: { name: "Hero", parent: "boat" },
    sword: { name: "Sword", parent: "hero" },
  };
  const game = makeGame({ ...options, entities });
  keepAcrossScenes(find(game, "Hero"));
  game.paused = true;
  changeScene(game, "two.scene");
  expect([game.step(), names(game)]).toEqual([false, ["Boat", "Hero", "Sword"]]);
  await game.stepTo(1);
  expect([names(game), game.paused]).toEqual([["Hero", "Sword", "Door"], false]);
  expect(find(game, "Hero").transform.worldPosition.x).toBe(5);
  changeScene(game, "lost.scene");
  await game.stepTo(2);
  expect([names(game).length, game.reported[0].path]).toEqual([3, "lost.scene"]);
});

test("spawning and scene changes restore and continue", async () => {
  const entities = { gun: { name: "Gun", scripts: [{ source: { asset: "gun.ts" } }] } };
  const game = await expectRestoreAndContinue(() => makeGame({ ...options, entities }), { at: [0, 10, 25, 26] });
  expect(names(game)).toContain("Door");
});
