import { expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { Script } from "../script/script.ts";
import { clearParticles, Emitting, emitParticles, Particles, playParticles } from "./particles.ts";

function start(particles) {
  const game = makeGame({ entities: { fx: { name: "Effect", components: { particles } } } });
  const entity = game.world.byId("fx");
  const emitter = () => game.use(Emitting).emitters.get(entity);
  return { game, entity, emitter };
}

test("the rate and the bursts give exact counts, round after round", async () => {
  const { game, emitter } = start({ rate: 7, duration: 0.5, bursts: [{ count: 100 }, { at: 0.25, count: 1000 }] });
  const bornBy = (tick) => game.stepTo(tick).then(() => emitter().born);
  expect([await bornBy(1), await bornBy(15), await bornBy(16), await bornBy(600)]).toEqual([100, 101, 1101, 22070]);
});

test("one round stops, plays again on request, and can remove its entity after the last particle", async () => {
  const { game, entity, emitter } = start({ rate: 10, ending: "stop", lifetime: [0.5, 1] });
  await game.stepTo(200);
  expect([emitter().born, emitter().puffs]).toEqual([10, []]);
  playParticles(entity);
  entity.get(Particles).ending = "destroy";
  await game.stepTo(315);
  expect(emitter().born).toBe(20);
  await game.stepTo(325);
  expect(entity.alive).toBe(false);
});

test("prewarming starts with a lifetime's worth, and clearing or switching off removes them", async () => {
  const { game, entity, emitter } = start({ rate: 60, prewarm: true, lifetime: [2, 2] });
  await game.stepTo(1);
  expect(emitter().born).toBeGreaterThan(119);
  clearParticles(entity);
  await game.stepTo(5);
  expect(emitter().puffs).toEqual([]);
  entity.enabled = false;
  emitParticles(entity, 5);
  entity.enabled = true;
  expect(emitter().born).toBe(0);
});

test("absurd amounts stay bounded, and an entity with no emitter is named", async () => {
  const { game, entity, emitter } = start({ rate: 1e30, lifetime: [1e9, 1e9], duration: 0 });
  for (const count of [Number.NaN, -3, Infinity]) emitParticles(entity, count);
  await game.stepTo(120);
  expect(emitter().puffs).toHaveLength(1);
  entity.remove(Particles);
  expect(() => emitParticles(entity, 1)).toThrow('"Effect" has no Particles component.');
});

test("effects leave the game's random numbers alone", async () => {
  const [plain, { game }] = [makeGame(), start({})];
  await game.stepTo(30);
  expect(game.random.next()).toBe(plain.random.next());
});

test("emitters restore and continue", async () => {
  class Flicker extends Script() {
    update() {
      if (this.game.tick % 7 === 0) emitParticles(this.entity, this.game.random.integer(1, 9));
      this.entity.get(Particles).emitting = this.game.tick % 20 < 12;
    }
  }
  const entities = {
    a: { components: { particles: { lifetime: [0.1, 0.2] } }, scripts: [{ source: { asset: "flicker.ts" } }] },
    b: { components: { particles: { duration: 0.3, lifetime: [0.3, 0.3], ending: "destroy" } } },
  };
  const game = await expectRestoreAndContinue(() => makeGame({ entities, scripts: { "flicker.ts": Flicker } }));
  expect(game.world.byId("b")).toBeUndefined();
});
