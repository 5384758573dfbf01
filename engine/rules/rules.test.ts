import { describe, expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { Sound } from "../audio/sound.ts";
import { Light, UiText } from "../components.ts";
import { whyInexact } from "../core/exactness.ts";
import { field } from "../core/field.ts";
import { applyToWorld } from "../scene/apply.ts";
import { packScene } from "../scene/packed-scene.ts";
import { emit, listen } from "../script/events.ts";
import { scriptOf } from "../script/find.ts";
import { Script } from "../script/script.ts";
import { getVariable, setVariable } from "./variables.ts";

const ruled = (on, components = {}, rest = {}) => ({
  name: "Thing",
  ...rest,
  components: { ...components, rules: { on } },
});
const add = (variable, value = 1) => ({ type: "change", variable, value });
const trigger = { collider: { shapes: [{ trigger: true }] } };
const coin = (x) =>
  ruled(
    [
      {
        type: "enter",
        tag: "player",
        do: [{ type: "destroy" }, add("score"), { type: "play", sound: { asset: "ding.wav" } }],
      },
    ],
    {
      transform: { position: [x, 0, 0] },
      ...trigger,
    },
  );
const walk = { type: "set", field: "transform.position.x", to: 0.25, relative: true };

function coinGame() {
  return makeGame({
    assets: { "ding.wav": { kind: "sound", data: { duration: 5 } } },
    entities: {
      player: ruled(
        [{ type: "input", action: "KeyD", is: "down", do: [walk] }],
        { collider: {} },
        { tags: ["player"] },
      ),
      first: coin(2),
      second: coin(4),
      door: { components: { transform: { position: [9, 0, 0] } } },
      label: ruled(
        [
          {
            type: "variable",
            name: "score",
            is: "changed",
            do: [{ type: "set", field: "text.text", to: "Coins: {score}" }],
          },
          {
            type: "variable",
            name: "score",
            value: 2,
            do: [
              { type: "tween", target: { entity: "door" }, field: "transform.position", to: [0, 3, 0], relative: true },
              { type: "wait", seconds: 0.25 },
              { type: "send", event: "won" },
            ],
          },
        ],
        { text: {} },
      ),
      win: { enabled: false },
      judge: ruled([
        { type: "event", name: "won", do: [{ type: "set", target: { entity: "win" }, field: "enabled", to: true }] },
      ]),
    },
  });
}
const holdD = [{ tick: 2, event: ["key", "KeyD", true] }];

describe("rules", () => {
  test("make coins, a score, a door and a win screen", async () => {
    const game = coinGame();
    const { byId } = game.world;
    game.outside.play(holdD, 60);
    await game.stepTo(1);
    expect(byId("label").get(UiText).text).toBe("Coins: 0");
    await game.stepTo(8);
    expect([byId("first"), byId("label").get(UiText).text, byId("win").enabled]).toEqual([
      undefined,
      "Coins: 1",
      false,
    ]);
    await game.stepTo(20);
    expect(whyInexact(game.snapshot())).toBeUndefined();
    await game.stepTo(60);
    expect(byId("door").transform.position.toJSON()).toEqual([9, 3, 0]);
    expect(byId("win").enabled).toBe(true);
    expect([...game.use(Sound).all]).toHaveLength(2);
    expect(game.reported).toEqual([]);
  });

  test("restore and continue", () => expectRestoreAndContinue(coinGame, { events: holdD, at: [0, 1, 6, 20, 40] }));

  test("timers spawn, and variables last into the next scene", async () => {
    const next = packScene(new Map([["end", ruled([{ type: "start", do: [add("shots", 10)] }])]]));
    const shot = ruled([{ type: "start", do: [add("shots"), add("self.age")] }]);
    const game = makeGame({
      assets: {
        "shot.prefab": { kind: "prefab", data: { entities: { shot } } },
        "end.scene": { kind: "scene", content: next },
      },
      entities: {
        gun: ruled([
          {
            type: "timer",
            seconds: 0.1,
            repeat: true,
            do: [{ type: "spawn", prefab: { asset: "shot.prefab" }, offset: [0, 1, 0] }],
          },
          { type: "timer", seconds: 0.35, do: [{ type: "load", scene: { asset: "end.scene" } }] },
        ]),
      },
    });
    await game.stepTo(20);
    const shots = [...game.world.entities.values()].slice(1);
    expect(shots.map((one) => [one.transform.position.y, getVariable(one, "self.age")])).toEqual([
      [1, 1],
      [1, 1],
      [1, 1],
    ]);
    await game.stepTo(30);
    expect([[...game.world.entities.keys()], getVariable(game, "shots")]).toEqual([["end"], 13]);
  });

  test("conditions flip a switch once a press, and a variable's rule fires each time it becomes true", async () => {
    const flip = (from, to) => ({
      type: "event",
      name: "flip",
      if: [{ variable: "on", is: "equal", value: from }],
      do: [{ ...add("on", to), how: "set" }],
    });
    const game = makeGame({
      entities: { lamp: ruled([flip(0, 1), flip(1, 0), { type: "variable", name: "on", do: [add("times")] }]) },
    });
    await game.stepTo(1);
    for (let press = 0; press < 5; press++) emit(game, { name: "flip" });
    expect([getVariable(game, "on"), getVariable(game, "times")]).toEqual([1, 3]);
  });

  test("lives given out by another entity's start do not count as none", async () => {
    const game = makeGame({
      entities: {
        a: ruled([{ type: "variable", name: "lives", is: "atMost", value: 0, do: [add("lost")] }]),
        b: ruled([{ type: "start", do: [add("lives", 3)] }]),
      },
    });
    await game.stepTo(3);
    expect(getVariable(game, "lost")).toBe(0);
    setVariable(game, "lives", 0);
    expect(getVariable(game, "lost")).toBe(1);
  });

  test("exit acts on the other entity, and scripts' fields and listeners are reached", async () => {
    class Mover extends Script({ speed: field.number({ default: 12 }) }) {
      heard = 0;
      start() {
        listen(this, { name: "left" }, () => this.heard++);
      }
      update(dt) {
        this.transform.position.x += this.speed * dt;
      }
    }
    const leave = [
      { type: "set", other: true, field: "mover.speed", to: 0 },
      { type: "send", event: "left" },
    ];
    const game = makeGame({
      scripts: { "scripts/mover.ts": Mover },
      entities: {
        zone: ruled([{ type: "exit", do: leave }], trigger),
        ball: { components: { collider: {} }, scripts: [{ source: { asset: "scripts/mover.ts" } }] },
      },
    });
    await game.stepTo(20);
    expect(scriptOf(game.world.byId("ball"), Mover)).toMatchObject({ speed: 0, heard: 1 });
  });

  test("a target that is gone is not mistaken for the entity itself", async () => {
    const game = makeGame({
      entities: { a: ruled([{ type: "start", do: [{ type: "destroy", target: { entity: "gone" } }] }]) },
    });
    await game.stepTo(1);
    expect(game.world.byId("a")).toBeDefined();
  });

  test("follow an edit while the game runs", async () => {
    const before = ruled([{ type: "event", name: "a", do: [add("a")] }], { light: {} });
    const after = ruled(
      [{ type: "event", name: "b", do: [{ type: "set", field: "light.intensity", variable: "a" }] }],
      { light: {} },
    );
    const game = makeGame({ entities: { lamp: before } });
    await game.stepTo(1);
    for (const name of "aaa") emit(game, { name });
    applyToWorld(game, [{ id: "lamp", before, after }]);
    for (const name of "ab") emit(game, { name });
    expect(game.world.byId("lamp").get(Light).intensity).toBe(3);
  });

  test.each([
    [{ type: "set", field: "game.paused", to: true }, 'no field "game.paused"'],
    [{ type: "set", field: "material.uniforms.__proto__.x", to: 1 }, "no field"],
    [{ type: "set", field: "transform.position", to: "alert(1)" }, "cannot be"],
    [{ type: "send", event: "go" }, "keeps causing itself"],
    [{ type: "destroy", other: true }, "other entity"],
  ])("a faulty action is reported once, and the game goes on: %j", async (action, message) => {
    const game = makeGame({
      entities: { a: ruled([{ type: "event", name: "go", do: [action, action] }], { material: {} }) },
    });
    await game.stepTo(1);
    emit(game, { name: "go" });
    expect(game.reported).toEqual([expect.objectContaining({ message: expect.stringMatching(message) })]);
  });
});
