import { expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { addScript, Script } from "../index.ts";

const settings = {
  input: [
    { name: "jump", controls: ["Space", "KeyW", "PadA"] },
    { name: "crouch", type: "state", controls: ["KeyS", "ArrowDown"] },
    { name: "move", type: "axis", controls: ["KeyD", "PadLeftStickRight"], negative: ["KeyA"] },
    { name: "jump", player: 2, controls: ["Enter", "PadA"] },
  ],
};

function play() {
  class Hands extends Script() {
    log = [];
    onAction(...values) {
      this.log.push(values.join(" "));
    }
    onState(...values) {
      this.log.push(values.join(" "));
    }
  }
  const game = makeGame({ settings });
  const script = addScript(game.world.create(), Hands);
  game.step();
  const { input } = script;
  const tick = (...events) => {
    for (const event of events) game.outside.send(event);
    game.step();
    return script.log.splice(0);
  };
  const poll = (name, player) => ["down", "pressed", "released"].filter((ask) => input[ask](name, player)).join(" ");
  return { game, script, input, tick, poll };
}
const down = (code) => ["key", code, true];
const up = (code) => ["key", code, false];

test("a key is pressed for one tick, and a tap shorter than a tick counts", () => {
  const { tick, poll, input } = play();
  expect([tick(down("Space")), poll("Space"), poll("jump")]).toEqual([["jump 1"], "down pressed", "down pressed"]);
  expect([tick(down("Space")), poll("Space"), poll("jump")]).toEqual([[], "down", "down"]);
  expect([tick(up("Space")), poll("jump")]).toEqual([[], "released"]);
  expect(tick(down("Space"), up("Space"), down("KeyA"), up("KeyA"))).toEqual(["jump 1"]);
  expect([poll("jump"), input.axis("move")]).toEqual(["down pressed released", -1]);
  expect([tick(), poll("jump"), input.axis("move")]).toEqual([[], "", 0]);
});

test("releasing one of two bound keys keeps a state, while an action fires for each", () => {
  const { tick, poll } = play();
  expect(tick(down("KeyS"), down("Space"))).toEqual(["crouch true 1", "jump 1"]);
  expect([tick(down("ArrowDown"), down("KeyW")), poll("crouch"), poll("jump")]).toEqual([
    ["jump 1"],
    "down",
    "down pressed",
  ]);
  expect([tick(up("KeyS"), up("Space")), poll("crouch"), poll("jump")]).toEqual([[], "down", "down"]);
  expect([tick(up("ArrowDown")), poll("crouch")]).toEqual([["crouch false 1"], "released"]);
});

test("each player has their own gamepad and names, and an axis follows a stick", () => {
  const { tick, poll, input } = play();
  expect(tick(["pad", 2, "PadA", 1], ["pad", 1, "PadLeftStickRight", 0.3])).toEqual(["jump 2"]);
  expect([poll("jump"), poll("jump", 2), poll("PadA", 2), input.axis("move")]).toEqual([
    "",
    "down pressed",
    "down pressed",
    0.3,
  ]);
  tick(down("KeyA"), down("KeyD"));
  expect(input.axis("move")).toBe(0);
  for (const slip of ["jmup", "Jump", "W", "Shift", "Left"]) {
    expect(() => input.down(slip)).toThrow(`The input map has no "${slip}" for player 1`);
  }
  expect(["KeyQ", "F12", "Digit1", "Backspace", "ShiftLeft", "Enter"].some((key) => input.down(key))).toBe(false);
});

test("a game rebinds to the next control pressed, and leaves the project's map alone", () => {
  const { tick, input, poll } = play();
  tick(down("Space"));
  tick(["button", 0, "MouseRight", true], ["button", 0, "MouseRight", false]);
  input.binding("jump").controls = [input.justPressed];
  expect([tick(up("Space")), poll("jump"), input.justPressed]).toEqual([[], "released", undefined]);
  expect([tick(down("Space")), tick(["button", 0, "MouseRight", true])]).toEqual([[], ["jump 1"]]);
  expect(settings.input[0].controls).toContain("Space");
});

test("fingers are told apart, movement and wheel add up within a tick, and losing focus releases all", () => {
  const { tick, input, poll, script } = play();
  script.onPointerUp = ({ id, x }) => script.log.push(`up ${id} ${x}`);
  const touch = (id, x) => [
    ["pointer", id, x, 0],
    ["button", id, "MouseLeft", true],
  ];
  tick(...touch(1, 10), ...touch(2, 50), ["pointer", 1, 12, 0, 2, 0], ["pointer", 1, 15, 0, 3, 0], ["wheel", -4]);
  expect([...input.touches.values()].map(({ x }) => x)).toEqual([15, 50]);
  expect([input.pointer.dx, input.pointer.wheel, input.pressed("WheelUp")]).toEqual([5, -4, true]);
  expect([tick(["button", 2, "MouseLeft", false]), poll("MouseLeft"), input.pointer.dx]).toEqual([
    ["up 2 50"],
    "down",
    0,
  ]);
  tick(down("KeyS"), ["pad", 2, "PadA", 1]);
  expect(tick(["blur"])).toEqual(["up 1 15", "crouch false 1"]);
  expect([poll("MouseLeft"), poll("KeyS"), poll("jump", 2)]).toEqual(["released", "released", "released"]);
});

test("held keys, rebinding and the viewport restore and continue", async () => {
  class Walk extends Script() {
    update() {
      this.transform.position.x += this.input.axis("move") * this.input.viewport.width + +this.input.down("jump");
      if (this.game.tick === 40) this.input.binding("move").controls = ["KeyL"];
    }
  }
  const make = () =>
    makeGame({ settings, scripts: { walk: Walk }, entities: { a: { scripts: [{ source: { asset: "walk" } }] } } });
  const timeline = { 5: down("KeyD"), 20: down("Space"), 35: ["view", 10, 10], 45: up("Space"), 50: up("KeyD") };
  const events = Object.entries(timeline).map(([tick, event]) => ({ tick: Number(tick), event }));
  const game = await expectRestoreAndContinue(make, { events });
  expect(game.world.byId("a").transform.position.x).toBe(30 * 1280 + 6 * 10 + 25);
});
