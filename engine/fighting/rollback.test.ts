import { expect, test } from "vitest";
import { makeArena } from "../../test-support/fights.mjs";
import { expectRestoreAndContinue } from "../../test-support/games.mjs";
import { whyInexact } from "../core/exactness.ts";
import { Random } from "../core/random.ts";
import { Script } from "../script/script.ts";
import { controlsFor, Fight, fighterOf } from "./index.ts";

const TICKS = 100_000;
const INPUTS = "6 6 6 6 9 9 8 7 4 1 1 2 5 66 5L 2L 6M M H L+M 236L 623M 236H [4]6H".split(" ");
const MATCH = { introFrames: 5, endFrames: 60, roundSeconds: 25, wall: 2500, maxDistance: 4000 };

/** What a player holds on each tick, for each way that the stage may be turned. Directions ignore facing. */
function mashing(seed, way) {
  const random = new Random(seed);
  const held = [];
  while (held.length <= TICKS) {
    const frames = controlsFor(random.pick(INPUTS), random.pick([way, -way]));
    held.push(...frames, ...new Array(random.integer(0, 9)).fill(frames.at(-1)));
  }
  return held;
}

/** Plays a seed's inputs, and keeps state of its own that changes the fight. */
function masher(seed, way, seen = new Set()) {
  const held = mashing(seed, way);
  return class extends Script() {
    rage = 0;
    update() {
      const fighter = fighterOf(this);
      const { bout } = this.game.use(Fight);
      fighter.controls = held[this.game.tick];
      seen.add(fighter.move).add(bout.outcome);
    }
    onGetHit() {
      this.rage = (this.rage + 7) % 40;
    }
    onAttackHit(_target, attack) {
      attack.damage += this.rage;
    }
    onAttackClashed() {
      seen.add("clash");
    }
    onThrowTech() {
      seen.add("tech");
    }
  };
}

class Referee extends Script() {
  onMatchPhase(phase) {
    if (phase === "matchOver") this.game.use(Fight).bout.rematch();
  }
}

const endless = (...players) => makeArena({ match: MATCH, scripts: [...players, Referee] });

test("over 100,000 ticks of random input, rolling back 8 ticks and replaying gives the same checksum", () => {
  const seen = new Set();
  const game = endless(masher(1, 1, seen), masher(2, 1, seen));
  const playEight = () => {
    for (let tick = 0; tick < 8; tick++) game.step();
    return game.checksum();
  };
  while (game.tick < TICKS) {
    const snapshot = game.snapshot();
    const first = playEight();
    game.restore(snapshot);
    if (playEight() !== first) expect.fail(`The replay from tick ${snapshot.tick} went another way.`);
  }
  const { definition } = game.use(Fight).fighters[0];
  const moves = [...definition.moves.keys()].filter((name) => !["ball", "win"].includes(name));
  expect([...seen]).toEqual(expect.arrayContaining([...moves, "clash", "tech", "knockOut", "timeOut"]));
  expect([game.reported, whyInexact(game.snapshot())]).toEqual([[], undefined]);
}, 120_000);

function read(fighter, way) {
  const { x, y, vx, vy, slide, facing, health, meter, wins, frame, stun, hitstop, projectiles } = fighter;
  const numbers = [x * way, vx * way, slide * way, facing * way, y, vy, health, meter, wins, frame, stun, hitstop];
  if (!numbers.every(Number.isInteger)) expect.fail(`These are not all whole: ${numbers}`);
  return `${fighter.move} ${numbers} ${projectiles.map((shot) => [shot.x * way, shot.y])}`;
}

test("over 100,000 ticks, swapping sides gives the mirrored match", () => {
  const game = endless(masher(3, 1), masher(4, 1));
  // The players change places on the stage and in the scene's order.
  const swapped = endless(masher(4, -1), masher(3, -1));
  while (game.tick < TICKS) {
    game.step();
    swapped.step();
    const [one, two] = game.use(Fight).fighters.map((fighter) => read(fighter, 1));
    const [second, first] = swapped.use(Fight).fighters.map((fighter) => read(fighter, -1));
    if (one !== first || two !== second) expect([game.tick, first, second]).toEqual([game.tick, one, two]);
  }
  expect([game.reported, swapped.reported]).toEqual([[], []]);
}, 120_000);

test("the computer, training, effects and the camera restore and continue", async () => {
  const spark = { asset: "spark.prefab" };
  const make = () =>
    makeArena({
      match: MATCH,
      training: { dummy: "fight" },
      seats: [{ control: "computer" }, { control: "computer" }],
      file: { hitEffect: spark, blockEffect: spark, look: spark },
      assets: { "spark.prefab": { kind: "prefab", data: { entities: { a: { name: "Spark" } } } } },
      entities: { camera: { components: { fightCamera: {} } } },
    });
  const game = await expectRestoreAndContinue(make, { ticks: 400, at: [0, 1, 150, 301] });
  expect(game.use(Fight).fighters.some(({ timesStruck }) => timesStruck > 0)).toBe(true);
});
