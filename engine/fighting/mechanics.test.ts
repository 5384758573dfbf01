import { expect, test } from "vitest";
import { MOVES, makeFight } from "../../test-support/fights.mjs";
import { Script } from "../script/script.ts";
import { measureFrameData } from "./index.ts";

const OPEN = { introFrames: 0, roundSeconds: 0 };

test("walking, crouching and dashing, with the entity following in metres", () => {
  const { one, hold, enter, step } = makeFight({ gap: 6000 });
  hold(one, "6");
  step(20);
  expect([one.move, one.x, one.entity.transform.position.x]).toEqual(["walk", -2100, -2.1]);
  hold(one, "4");
  step(10);
  hold(one, "3");
  step(10);
  expect([one.move, one.x, one.hurtboxes[0].maxY]).toEqual(["crouch", -2440, 1088]);
  enter(one, "66");
  step(20);
  expect(one.x).toBe(-2440 + 45 + 1000);
});

test("a jump takes off and lands once, and passing over turns both round", () => {
  const log = [];
  class Feet extends Script() {
    onTakeOff = () => log.push("up");
    onLand = () => log.push("down");
  }
  const { one, two, hold, step, until } = makeFight({ scripts: [Feet] });
  hold(one, "9");
  until(() => !one.isGrounded);
  hold(one, "5");
  expect(until(() => one.isGrounded)).toBe(40);
  step();
  expect([log, one.y, one.facing, two.facing, one.entity.transform.scale.x]).toEqual([["up", "down"], 0, -1, 1, -1]);
});

test("a fighter that flies ignores the ground", () => {
  const { one, hold, enter, step } = makeFight({ file: { flies: true } });
  hold(one, "8");
  step(10);
  enter(one, "5L");
  expect(one.move).toBe("jab");
  step(60);
  expect([one.y, one.isGrounded, one.move]).toEqual([450, true, "idle"]);
});

test("bodies push each other up to a wall, whose knockback then moves the attacker", () => {
  const { one, two, hold, enter, step } = makeFight({ match: { ...OPEN, wall: 2000 } });
  hold(one, "6");
  step(200);
  expect([one.x, two.x]).toEqual([2000 - 544, 2000]);
  enter(one, "5L");
  step(60);
  expect([one.x < 1300, two.x]).toEqual([true, 2000]);
});

test("fighters cannot back further apart than the match allows", () => {
  const { one, two, hold, step } = makeFight({ match: { ...OPEN, maxDistance: 3000 } });
  hold(one, "4");
  step(200);
  expect(Math.abs(two.x - one.x - 3000)).toBeLessThan(3);
  expect(two.x).toBe(350);
});

test.each([
  ["jab", "block", "blockLow"],
  ["low", "hurt", "blockLow"],
  ["overhead", "block", "hurtLow"],
  ["crush", "fall", "fall"],
  ["grab", "held", "held"],
])("%s against a standing guard gives %s, and against a low one %s", (move, ...results) => {
  const got = ["4", "1"].map((guard) => {
    const { one, two, hold, until } = makeFight();
    hold(two, guard);
    one.start(move);
    until(() => !two.isFree);
    return two.move;
  });
  expect(got).toEqual(results);
});

test("hitstop freezes both, then hitstun and knockback run", () => {
  const { one, two, enter, step, until } = makeFight();
  enter(one, "5L");
  until(() => two.isHurt);
  step(8);
  expect([one.frame, two.x]).toEqual([4, 350]);
  expect(until(() => two.isFree)).toBe(16);
  expect(two.x).toBe(350 + 275);
});

test("a fighter who is knocked down cannot be hit until it is up", () => {
  const { one, two, enter, step, until } = makeFight();
  enter(one, "H");
  until(() => two.move === "down");
  one.x = two.x - 600;
  enter(one, "2L");
  step(20);
  expect(until(() => two.isFree)).toBe(24 + 18 + 1 - 21);
  expect(two.health).toBe(950);
});

test("a counter hit does more, and invulnerable frames beat an attack", () => {
  for (const [move, healths] of [
    ["overhead", [1000, 940]],
    ["rise", [940, 1000]],
  ]) {
    const { one, two, enter, step } = makeFight();
    enter(one, "5L");
    step();
    two.start(move);
    step(30);
    expect([one.health, two.health]).toEqual(healths);
  }
});

test("a motion entered in a long hitstop cancels after it, but only on contact", () => {
  const jab = { ...MOVES.jab, attack: { hitstop: 40 } };
  for (const [gap, move] of [
    [700, "fireball"],
    [3000, "jab"],
  ]) {
    const { one, enter, step, until } = makeFight({ gap, file: { moves: { ...MOVES, jab } } });
    enter(one, "5L");
    step(3);
    enter(one, "236M");
    until(() => one.hitstop === 0);
    step();
    expect(one.move).toBe(move);
  }
});

test.each([
  [["236L"], "fireball"],
  [["623M"], "rise"],
  [["6", "6", "236L"], "fireball"],
  [["2", "3", "6", "5", "5", "L"], "fireball"],
  [["2", "3", "6", ...new Array(15).fill("5"), "L"], "jab"],
  [["2", "3", ...new Array(15).fill("6"), "L"], "jab"],
  [["[4]6H"], "boom"],
  [[...new Array(20).fill("1"), ...new Array(20).fill("4"), "5", "6H"], "boom"],
  [[...new Array(30).fill("4"), "6H"], "crush"],
  [["3L"], "low"],
  [["6M"], "overhead"],
  [["L", "L+M"], "grab"],
  [["6", "5", "2", "3", "6"], "walk"],
  [["236H"], "crush"],
])("%j starts %s, on either side", (inputs, move) => {
  for (const side of ["one", "two"]) {
    const fight = makeFight({ gap: 6000 });
    fight.enter(fight[side], ...inputs);
    expect(fight[side].move).toBe(move);
  }
});

test("a move that costs meter takes it", () => {
  const { one, enter } = makeFight();
  one.meter = 520;
  enter(one, "236H");
  expect([one.move, one.meter]).toEqual(["finisher", 20]);
});

test.each([
  [4, 1000],
  [18, 880],
])("a throw that is fought after %i ticks leaves %i health", (delay, health) => {
  const { one, two, enter, step, until } = makeFight();
  enter(one, "L+M");
  until(() => two.move === "held");
  step(delay);
  enter(two, "L+M");
  step(60);
  expect(two.health).toBe(health);
});

test("a strike beats a throw, two throws break, and no throw catches a jump", () => {
  const outcome = (prepare) => {
    const { one, two, step } = makeFight();
    one.start("grab");
    prepare(two);
    step(4);
    return [one.move, two.move];
  };
  expect(outcome((two) => two.start("jab"))).toEqual(["hurt", "jab"]);
  expect(outcome((two) => two.start("grab"))).toEqual(["block", "block"]);
  expect(outcome((two) => Object.assign(two, { vy: 100 }))).toEqual(["grab", "jump"]);
});

test("a projectile flies alone, hits once, and is cancelled by another", () => {
  const { one, two, enter, step, until } = makeFight({ gap: 6000 });
  enter(one, "236L");
  until(() => one.isFree);
  enter(one, "236L");
  expect(one.move).toBe("jab");
  step(90);
  expect([two.health, one.projectiles]).toEqual([950, []]);
  for (const fighter of [one, two]) fighter.start("fireball");
  step(60);
  expect([one.health, two.health, one.projectiles, two.projectiles]).toEqual([1000, 950, [], []]);
});

test("frame data is measured from play, and training reports the same advantage", () => {
  const { fight, one, enter, step } = makeFight({ match: {}, seats: [{}, { control: "computer" }], training: {} });
  const rows = Object.fromEntries(measureFrameData(one.definition).map((row) => [row.name, row]));
  expect(rows.jab).toMatchObject({ startup: 4, active: 3, recovery: 8, total: 14, damage: 50, onHit: 5, onBlock: 1 });
  expect(rows.flurry.damage).toBe(135);
  expect(rows.grab).toMatchObject({ damage: 120, onBlock: null, knocksDown: true });
  expect(rows.fireball).toMatchObject({ startup: 8, total: 30, damage: 50 });
  expect(rows.dash).toMatchObject({ startup: null, total: 10, onHit: null });
  expect(rows.dive).toMatchObject({ startup: 4, total: 14 });
  for (const [guard, advantage] of [
    ["never", 5],
    ["always", 1],
  ]) {
    fight.lineUp();
    fight.training.guard = guard;
    enter(one, "5", "5L");
    step(60);
    expect(fight.practice.advantage).toBe(advantage);
  }
});
