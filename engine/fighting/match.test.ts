import { expect, test } from "vitest";
import { MOVES, makeFight } from "../../test-support/fights.mjs";
import { worldToScreen } from "../camera/convert.ts";
import { Script } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";

const QUICK = { introFrames: 10, endFrames: 90, roundSeconds: 2 };

test("intro, rounds, a knock-out, a time-out and a rematch", () => {
  const { fight, one, two, enter, until } = makeFight({ match: QUICK, file: { health: 80 } });
  const { bout } = fight;
  enter(one, "5L");
  expect([bout.phase, one.move]).toEqual(["intro", "intro"]);
  until(() => bout.isLive);
  enter(one, "M");
  until(() => !bout.isLive);
  expect([bout.outcome, bout.winner, one.wins]).toEqual(["knockOut", one, 1]);
  until(() => one.move === "win");
  expect(two.move).toBe("down");
  until(() => bout.isLive);
  expect([bout.round, bout.seconds, two.health, two.x]).toEqual([2, 2, 80, 350]);
  enter(one, "5L");
  until(() => bout.phase === "matchOver");
  expect([bout.outcome, bout.winner, one.wins, two.wins]).toEqual(["timeOut", one, 2, 0]);
  bout.rematch();
  expect([bout.phase, bout.round, one.wins, one.meter, two.health]).toEqual(["intro", 1, 0, 0, 80]);
});

test("a double knock-out and an even time-out count for both", () => {
  const { fight, one, two, until } = makeFight({ match: QUICK, file: { health: 10 } });
  const { bout } = fight;
  until(() => bout.isLive);
  for (const fighter of [one, two]) fighter.start("jab");
  until(() => !bout.isLive);
  expect([bout.outcome, bout.winner, one.wins, two.wins]).toEqual(["doubleKnockOut", null, 1, 1]);
  until(() => bout.phase === "matchOver");
  expect([bout.outcome, bout.winner]).toEqual(["timeOut", null]);
});

test("with the usual keys, a player chooses a fighter and then the computer's", () => {
  const { game, fight, one, two, step } = makeFight({
    match: { roster: [{ asset: "a.fighter" }, { asset: "heavy.fighter" }] },
    seats: [{ control: "player" }, { control: "computer" }],
    assets: { "heavy.fighter": { kind: "fighter", data: { base: { asset: "a.fighter" }, health: 1200 } } },
  });
  for (const key of ["KeyD", "KeyF", "KeyA", "KeyD", "KeyG"]) {
    expect(fight.bout.phase).toBe("select");
    for (const isDown of [true, false]) game.outside.send(["key", key, isDown]);
    step(2);
  }
  expect([fight.bout.phase, one.definition.name, one.health, two.definition.name]).toEqual([
    "intro",
    "heavy",
    1200,
    "a",
  ]);
});

test("the computer wins more often with more skill, from either side", () => {
  for (const skills of [
    [10, 0],
    [0, 10],
  ]) {
    const seats = skills.map((skill) => ({ control: "computer", skill }));
    const { fight, until } = makeFight({ gap: 2400, seats, match: { ...QUICK, roundSeconds: 99, roundsToWin: 4 } });
    until(() => fight.bout.phase === "matchOver", 40_000);
    expect([fight.bout.outcome, fight.bout.winner]).toEqual(["knockOut", fight.fighters[skills.indexOf(10)]]);
  }
});

test.each(["perspective", "orthographic"])("a %s camera keeps both in the picture", (projection) => {
  const components = { transform: { position: [0, 0, 5] }, camera: { projection }, fightCamera: {} };
  const { game, one, two, hold, step } = makeFight({ match: { introFrames: 0 }, entities: { camera: { components } } });
  hold(one, "7");
  for (let tick = 0; tick < 300; tick++) {
    step();
    for (const { x, y } of [one, two]) {
      const head = worldToScreen(game.world.byId("camera"), { x: x / 1000, y: y / 1000 + 1.5, z: 0 });
      expect(Math.min(head.x, head.y, 1280 - head.x, 720 - head.y)).toBeGreaterThan(0);
    }
  }
  expect(one.x).toBe(-6000);
});

const TRAINING = { match: { roundSeconds: 1 }, seats: [{}, { control: "computer" }] };

test("the dummy crouches, jumps, guards after a hit, and is never out for long", () => {
  const { fight, one, two, enter, step, until } = makeFight({
    ...TRAINING,
    training: { dummy: "crouch", guard: "afterHit" },
    file: { health: 100 },
  });
  expect(two.move).toBe("crouch");
  for (const result of ["hurtLow", "blockLow"]) {
    one.x = two.x - 600;
    enter(one, "5L");
    until(() => !two.isFree);
    expect(two.move).toBe(result);
    until(() => two.isFree);
  }
  one.x = two.x - 600;
  Object.assign(fight.training, { dummy: "jump", guard: "never" });
  one.start("finisher");
  until(() => two.health === 0);
  until(() => two.move === "jump");
  step(100);
  expect([two.health, one.meter, fight.bout.phase]).toEqual([100, 1000, "fight"]);
});

test("a save state brings back fighters, projectiles and scripts, and history lists the inputs", () => {
  class Tally extends Script() {
    started = [];
    onMoveStart(name) {
      this.started.push(name);
    }
  }
  const { game, fight, one, two, enter, step } = makeFight({
    ...TRAINING,
    gap: 4000,
    training: { refill: false },
    scripts: [Tally],
  });
  enter(one, "236L");
  step(10);
  expect(one.inputs.history(3)).toEqual([
    { direction: 5, buttons: [], frames: 10 },
    { direction: 6, buttons: ["L"], frames: 1 },
    { direction: 3, buttons: [], frames: 1 },
  ]);
  const read = () =>
    JSON.stringify([one.frame, one.projectiles[0]?.x, two.health, two.x, game.use(Scripts).of(one.entity)[0].started]);
  const saved = read();
  fight.practice.save();
  step(90);
  const later = read();
  for (let again = 0; again < 2; again++) {
    fight.practice.load();
    expect(read()).toBe(saved);
    step(90);
    expect([read(), two.health]).toEqual([later, 950]);
  }
});

test("a fighter inherits field by field, and an edit to its base reaches the running match", () => {
  const data = { base: { asset: "a.fighter" }, moves: { jab: { attack: { damage: 70 } }, low: null } };
  const { game, one, two, enter, step } = makeFight({
    gap: 1500,
    seats: [{ fighter: { asset: "b.fighter" } }],
    assets: { "b.fighter": { kind: "fighter", data } },
  });
  const edit = (data) => game.resources.catalog.update([{ id: "a.fighter", path: "a.fighter", kind: "fighter", data }]);
  const jab = () => {
    enter(one, "5L");
    step(60);
    return two.health;
  };
  expect([one.definition.moves.has("low"), jab()]).toEqual([false, 1000]);
  edit({ moves: { jab: { ...MOVES.jab, boxes: [{ ...MOVES.jab.boxes[0], maxX: 3000 }] } } });
  expect(jab()).toBe(930);
  edit({ base: { asset: "b.fighter" } });
  expect(jab()).toBe(860);
  expect(game.reported.map(({ message }) => message)).toContain("It inherits from itself.");
});

test("a sprite shows its move's frame, holds it in hitstop, and falls back to the idle clip", () => {
  const frames = new Array(20).fill({ duration: 2 / 60 });
  const sheet = { frames, animations: { idle: { frames: [0] }, jab: { frames: [1, 2, 3, 4], repeat: 1 } } };
  const low = { ...MOVES.low, spriteFrames: [{ frame: 10 }, { from: 3, frame: 11 }] };
  const { game, one, two, enter, step } = makeFight({
    file: { look: { asset: "look.prefab" }, moves: { ...MOVES, low } },
    assets: {
      "sheet.json": { kind: "sheet", data: sheet },
      "look.prefab": {
        kind: "prefab",
        data: { entities: { a: { components: { sprite: { image: { asset: "sheet.json" } } } } } },
      },
    },
  });
  const shown = (fighter) => game.findStore("sprite").rows.get(fighter.entity.children[0]).frame;
  const film = (ticks) => Array.from({ length: ticks }, () => [shown(one), step()][0]).join(" ");
  enter(one, "5L");
  expect(film(19)).toBe("1 1 2 2 2 2 2 2 2 2 2 2 3 3 4 4 4 4 4");
  expect([two.move, shown(two)]).toEqual(["hurt", 0]);
  step(30);
  enter(one, "2L");
  expect(film(4)).toBe("10 10 11 11");
});
