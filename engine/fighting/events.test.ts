import { expect, test } from "vitest";
import { MOVES, makeFight } from "../../test-support/fights.mjs";
import { Script } from "../script/script.ts";
import { fighterOf } from "./index.ts";

const EVENTS = ["onAttacked", "onAttackHit", "onAttackBlocked", "onGetHit", "onBlocking", "onAttackClashed"];

/** A fight in which both fighters log every attack event, and then call `hooks`. */
function watch(hooks = {}, options = {}) {
  const log = [];
  class Logger extends Script() {}
  for (const event of EVENTS) {
    Logger.prototype[event] = function (target, attack) {
      log.push(`${this.entity.id} ${event} ${target.entity.id}`);
      hooks[event]?.call(this, attack, fighterOf(this));
    };
  }
  return { ...makeFight({ scripts: [Logger, Logger], ...options }), log };
}

test("a hit: the defender, the attacker, then the defender, once for all its active frames", () => {
  const seen = [];
  const note = () => seen.push([one.meter, two.health, two.move]);
  const { one, two, enter, step, log } = watch({ onAttacked: note, onAttackHit: note, onGetHit: note });
  enter(one, "5L");
  step(60);
  expect(log).toEqual(["two onAttacked one", "one onAttackHit two", "two onGetHit one"]);
  expect(seen).toEqual([
    [0, 1000, "idle"],
    [0, 1000, "idle"],
    [40, 950, "hurt"],
  ]);
});

test("a block", () => {
  const { one, two, enter, hold, step, log } = watch();
  hold(two, "1");
  enter(one, "2L");
  step(60);
  expect(log).toEqual(["two onAttacked one", "one onAttackBlocked two", "two onBlocking one"]);
  expect([one.meter, two.health]).toEqual([20, 995]);
});

test.each([
  ["hit", "1", ["onAttacked", "onAttackHit", "onGetHit"], 950],
  ["block", "5", ["onAttacked", "onAttackBlocked", "onBlocking"], 1000],
  ["ignore", "5", ["onAttacked"], 1000],
])("onAttacked can make the result %s", (result, direction, events, health) => {
  const { one, two, enter, hold, step, log } = watch({ onAttacked: (attack) => Object.assign(attack, { result }) });
  hold(two, direction);
  enter(one, "5L");
  step(60);
  expect([log.map((line) => line.split(" ")[1]), two.health]).toEqual([events, health]);
});

test("changes pass from event to event, count for the guard, and leave the prepared attack alone", () => {
  const { one, two, enter, hold, until } = watch({
    onAttacked: (attack) => Object.assign(attack, { level: "overhead", damage: attack.damage + 10 }),
    onAttackHit: (attack) => Object.assign(attack, { damage: attack.damage * 1.51, meter: 7 }),
    onGetHit: (attack) => Object.assign(attack, { damage: 999 }),
  });
  hold(two, "1");
  enter(one, "5L");
  one.attack.damage = 90;
  until(() => two.isHurt);
  expect([two.health, one.meter]).toEqual([849, 7]);
  expect(one.attack).toMatchObject({ level: "high", damage: 90 });
  expect(one.current.attack.damage).toBe(50);
});

test("reading an attack after its event is an error that says so, and keeping it breaks no snapshot", () => {
  const { game, one, enter, step } = watch({
    onAttacked(attack) {
      this.kept = attack;
    },
    onGetHit() {
      game.restore(game.snapshot());
      game.checksum();
      return this.kept.damage;
    },
  });
  enter(one, "5L");
  step(10);
  expect(game.reported.map(({ message }) => message)).toEqual([
    expect.stringMatching(/ended with onAttacked.*not kept/),
  ]);
});

function attackTogether(fight, first, second) {
  fight.one.start(first);
  fight.two.start(second);
  fight.step(60);
  return fight;
}

test("a clash calls only onAttackClashed, on both, each with its own attack", () => {
  const moves = [];
  const { one, two, log } = attackTogether(
    watch({ onAttackClashed: ({ move }) => moves.push(move) }, { gap: 1500 }),
    "jab",
    "low",
  );
  expect(log).toEqual(["one onAttackClashed two", "two onAttackClashed one"]);
  expect([moves, one.health, two.health]).toEqual([["jab", "low"], 1000, 1000]);
});

test("hitboxes that meet are no clash if one reaches a hurtbox", () => {
  const long = { ...MOVES.jab, input: "", boxes: [{ ...MOVES.jab.boxes[0], maxX: 1300 }] };
  const { log } = attackTogether(watch({}, { gap: 1500, file: { moves: { ...MOVES, long } } }), "jab", "long");
  expect(log).toEqual(["one onAttacked two", "two onAttackHit one", "one onGetHit two"]);
});

test("in a trade both are hit, and each step is taken by both before the next", () => {
  const { one, two, log } = attackTogether(watch(), "jab", "jab");
  expect(log.map((line) => line.split(" ")[1])).toEqual(
    ["onAttacked", "onAttackHit", "onGetHit"].flatMap((event) => [event, event]),
  );
  expect([one.health, two.health, one.x + two.x]).toEqual([940, 940, 0]);
});

test("an attack hits again only when its move or a script arms it again", () => {
  const byMove = watch();
  byMove.enter(byMove.one, "M");
  byMove.step(60);
  expect([byMove.two.comboHits, byMove.two.comboDamage]).toEqual([3, 50 + 45 + 40]);

  const byScript = watch({ onAttackHit: (_attack, self) => self.frame === 4 && self.rearm() });
  byScript.enter(byScript.one, "5L");
  byScript.step(60);
  expect(byScript.two.comboHits).toBe(2);
});

test("one attack hits each defender once, and never a team-mate", () => {
  const seat = (x, team) => ({
    components: { transform: { position: [x, 0, 0] }, fighter: { control: "script", team } },
  });
  const wide = { ...MOVES.jab, boxes: [{ ...MOVES.jab.boxes[0], maxX: 5000 }] };
  const { fight, one, step } = makeFight({
    file: { moves: { wide } },
    seats: [{ team: 1 }],
    entities: { foe: seat(2, 0), mate: seat(3, 1) },
  });
  one.start("wide");
  step(60);
  const healths = Object.fromEntries(fight.fighters.map(({ entity, health }) => [entity.id, health]));
  expect(healths).toEqual({ one: 1000, two: 950, foe: 950, mate: 1000 });
});
