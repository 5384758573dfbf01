// Fights with no screen, for unit tests.

import { controlsFor, Fight, fighterOf } from "../engine/fighting/index.ts";
import { makeGame } from "./games.mjs";

const box = (from, to, minX, maxX, minY, maxY) => ({ type: "hitbox", from, to, minX, maxX, minY, maxY });
const strike = (input, attack, more) => ({
  input,
  frames: 14,
  boxes: [box(4, 6, 200, 850, 600, 1400)],
  attack,
  ...more,
});

/** One of each kind of move. A plain strike hits on frames 4 to 6 of 14, for 50. */
export const MOVES = {
  jab: strike("5L", {}, { cancels: [{ from: 4, to: 10, into: ["special"] }] }),
  low: strike("2L", { level: "low", chip: 5 }, { body: "crouching" }),
  overhead: strike("6M", { level: "overhead" }),
  crush: strike("H", { level: "unblockable", knockdown: true }),
  dive: strike("L", { level: "overhead" }, { states: ["airborne"], body: "airborne", landing: 3 }),
  flurry: strike("M", { knockback: 0, hitstop: 2 }, { rearm: [5, 6] }),
  grab: strike("L+M", { level: "throw", damage: 0, hitstun: 30, knockback: 0, followUp: "toss" }, { kind: "throw" }),
  toss: { frames: 30, boxes: [box(20, 20, 0, 1200, 0, 1700)], attack: { damage: 120, knockdown: true } },
  dash: { kind: "movement", input: "66", frames: 10, velocity: [{ x: 100 }] },
  fireball: {
    kind: "special",
    input: "236L/M",
    frames: 30,
    projectiles: [{ frame: 8, move: "ball", x: 500, y: 1000 }],
  },
  ball: { kind: "projectile", frames: 99, velocity: [{ x: 80 }], boxes: [box(1, 0, -150, 150, -150, 150)] },
  rise: strike(
    "623L/M",
    { launch: 150 },
    { kind: "special", frames: 50, velocity: [{ from: 5, x: 20, y: 150 }], invulnerable: [{ to: 7 }] },
  ),
  boom: strike("[4]6H", {}, { kind: "special" }),
  finisher: strike("236H", { damage: 300 }, { kind: "super", cost: 500 }),
};

/**
 * Two fighters, `gap` millimetres apart, before the first tick. `scripts` has a class for each and then the match, `seats` their
 * components' values, and `match` and `training` those components' if they are wanted.
 */
export function makeArena({ gap = 700, file = {}, scripts = [], seats = [], match, training, assets, entities } = {}) {
  const scriptsAt = (at) => scripts[at] && [{ source: { asset: `${at}.ts` } }];
  const seat = (at) => ({
    components: {
      transform: { position: [((at - 0.5) * gap) / 1000, 0, 0] },
      fighter: { fighter: { asset: "a.fighter" }, control: "script", player: at + 1, ...seats[at] },
    },
    scripts: scriptsAt(at),
  });
  return makeGame({
    assets: { "a.fighter": { kind: "fighter", data: { moves: MOVES, ...file } }, ...assets },
    scripts: Object.fromEntries(scripts.flatMap((script, at) => (script ? [[`${at}.ts`, script]] : []))),
    entities: {
      one: seat(0),
      two: seat(1),
      rules: { components: { ...(match && { match }), ...(training && { training }) }, scripts: scriptsAt(2) },
      ...entities,
    },
  });
}

/** `makeArena` after its first tick, with ways to drive it. */
export function makeFight(options) {
  const game = makeArena(options);
  game.step();
  const [one, two] = ["one", "two"].map((id) => fighterOf(game.world.byId(id)));
  const step = (ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) game.step();
  };
  return {
    game,
    fight: game.use(Fight),
    one,
    two,
    step,
    /** Returns how many ticks it took. */
    until(condition, most = 2000) {
      let ticks = 0;
      for (; !condition(); ticks++) {
        if (ticks === most) throw new Error(`This never held: ${condition}`);
        game.step();
      }
      return ticks;
    },
    hold(fighter, direction) {
      [fighter.controls] = controlsFor(direction, fighter.facing);
    },
    /** Enters each input, a tick for each of its steps, and lets go. */
    enter(fighter, ...inputs) {
      for (const held of inputs.flatMap((input) => controlsFor(input, fighter.facing))) {
        fighter.controls = held;
        game.step();
      }
      fighter.controls = 0;
    },
  };
}
