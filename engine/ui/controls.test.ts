import { expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { defineEvent, Input, listen, Script, scriptOf, Ui, UiButton, UiSlider, UiText } from "../index.ts";

class Watcher extends Script() {
  log = [];
  start() {
    listen(this, defineEvent("begin"), this.begin);
  }
  begin() {
    this.log.push("event");
  }
  onPress(button) {
    this.log.push(button.id);
  }
  onChange(_, value) {
    this.log.push(value);
  }
  onSubmit(_, text) {
    this.log.push(`submit ${text}`);
  }
  onKeyDown(code) {
    this.log.push(`game ${code}`);
  }
  onPointerDown() {
    this.log.push("game pointer");
  }
}

/** A column of 200 × 40 rows from the top left. */
function makeMenu({ menu = true, ...options } = {}) {
  const row = (order, components) => ({
    parent: "menu",
    order,
    components: { ui: { size: [200, 40] }, ...components },
  });
  return makeGame({
    scripts: { "watcher.ts": Watcher },
    entities: {
      menu: {
        components: { ui: { anchor: "top-left", menu }, layout: { gap: 0 } },
        scripts: [{ source: { asset: "watcher.ts" } }],
      },
      play: row("a0", { button: { event: "begin" } }),
      locked: row("a1", { button: { disabled: true } }),
      volume: row("a2", { slider: { step: 0.1 } }),
      name: row("a3", { textBox: { maxLength: 4 } }),
      back: row("a4", { button: { shortcuts: ["Escape"] } }),
    },
    ...options,
  });
}

const key = (code) => [true, false].map((isDown) => ["key", code, isDown]);
const pad = (name) => [1, 0].map((value) => ["pad", 1, name, value]);
const down = (x, y, id = 0) => [
  ["pointer", id, x, y],
  ["button", id, "MouseLeft", true],
];
const up = (x, y, id = 0) => [
  ["pointer", id, x, y],
  ["button", id, "MouseLeft", false],
];
const click = (x, y, id) => [...down(x, y, id), ...up(x, y, id)];

function open(options) {
  const game = makeMenu(options);
  game.step();
  const { log } = scriptOf(game.world.byId("menu"), Watcher);
  const send = (...groups) => {
    for (const event of groups.flat()) game.outside.send(event);
    game.step();
    expect(game.reported).toEqual([]);
    return log.splice(0);
  };
  return { game, send, ui: game.use(Ui), get: (id, type) => game.world.byId(id).get(type) };
}

test("a click or a tap presses a button on release, and the game hears only those that miss", () => {
  const { send, ui, game } = open({ menu: false });
  expect(send(down(10, 10))).toEqual([]);
  expect(ui.isHeld(game.world.byId("play"))).toBe(true);
  expect(send(up(10, 10))).toEqual(["play", "event"]);
  expect(send(down(10, 170, 3), click(10, 10, 4), up(10, 170, 3))).toEqual(["play", "event", "back"]);
  expect(send(down(10, 10), up(500, 10))).toEqual([]);
  expect(send(click(500, 10))).toEqual(["game pointer"]);
  expect(game.use(Input).down("MouseLeft")).toBe(true);
});

test("a HUD's buttons leave the game its keys, until Tab or a pause", () => {
  const { send, game } = open({ menu: false });
  expect(send(click(10, 170), key("ArrowDown"), key("Space"))).toEqual(["back", "game ArrowDown", "game Space"]);
  game.paused = true;
  expect(send(key("ArrowDown"), key("Space"))).toEqual(["play", "event"]);
  expect(send(key("Tab"), key("ArrowRight"))).toEqual([0.6]);
});

test.each([
  ["keyboard", (way) => key(`Arrow${way}`), key("Enter")],
  ["d-pad", (way) => pad(`Pad${way}`), pad("PadA")],
  ["stick", (way) => [0.3, 0.6, 0.9, 0.2].map((value) => ["pad", 2, `PadLeftStick${way}`, value]), pad("PadA")],
])("a paused menu works by %s, passing over what is disabled and coming round", (_, go, confirm) => {
  const { send, game } = open();
  game.paused = true;
  expect(send(confirm)).toEqual(["play", "event"]);
  expect(send(go("Down"), go("Left"), go("Left"))).toEqual([0.4, 0.3]);
  expect(send(go("Up"), go("Up"), confirm)).toEqual(["back"]);
  expect(send(key("Escape"))).toEqual(["back"]);
});

test("a slider follows a drag past its ends, and a held key repeats", () => {
  const { send, get } = open();
  expect(send(down(20 + 160 * 0.7, 100), up(900, 400))).toEqual([0.7, 1]);
  send([["key", "ArrowLeft", true]]);
  for (let tick = 0; tick < 30; tick++) send();
  expect(get("volume", UiSlider).value).toBe(0.7);
});

test("a text box keeps typing from the game, and a gamepad can spell", () => {
  const { send, get } = open();
  expect(send(click(10, 130), key("KeyW"), key("Space"), [["text", "名前😀ab"]])).toEqual(["名前😀a"]);
  expect(send(key("Enter"))).toEqual(["submit 名前😀a"]);
  get("name", UiText).text = "";
  const presses = ["PadA", "PadUp", "PadUp", "PadRight", "PadA"];
  expect(send(...presses.map(pad))).toEqual(["A", "B", "BA", "submit BA"]);
});

test("the top menu takes all input, and closing it gives the focus back", () => {
  const { send, game, ui } = open();
  send(key("ArrowUp"));
  const dialog = game.world.create({ id: "dialog" });
  game.putComponent(dialog, game.components.get("ui"), { menu: true });
  game.world.create({ id: "ok", parent: dialog }).add(UiButton);
  expect(send(click(10, 10))).toEqual([]);
  expect(ui.focused.id).toBe("ok");
  dialog.destroy();
  expect(send(key("Enter"))).toEqual(["back"]);
});

test("restores and continues", async () => {
  const steps = [down(50, 100), up(150, 100), [["key", "ArrowDown", true]], [["text", "hi"]], click(10, 10)];
  const events = steps.flatMap((step, at) => step.map((event) => ({ tick: 2 + at * 11, event })));
  const game = await expectRestoreAndContinue(makeMenu, { events, at: [0, 5, 30, 40] });
  expect(scriptOf(game.world.byId("menu"), Watcher).log).toEqual([0.2, 0.8, "hi", "play", "event"]);
});
