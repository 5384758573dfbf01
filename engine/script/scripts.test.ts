import { describe, expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import {
  addScript,
  after,
  defineEvent,
  emit,
  emitTo,
  every,
  field,
  find,
  findAll,
  findScripts,
  Light,
  listen,
  removeScript,
  Script,
  save,
  saved,
  scriptOf,
  sequence,
  tween,
  wait,
  waitFor,
  waitUntil,
  whyInexact,
} from "../index.ts";
import { EASINGS } from "./easing.ts";

const Scored = defineEvent("scored");

/** Puts each class on an entity of its own, named after it. */
function play(...types) {
  const game = makeGame();
  const scripts = types.map((type) => addScript(game.world.create({ name: type.name }), type));
  return [game, ...scripts];
}

class Plain extends Script() {
  log = [];
  note(what = "") {
    this.log.push(`${what}@${this.game.tick}`);
  }
}

describe("a script's life", () => {
  class Life extends Plain {
    start() {
      this.note("start");
    }
    update() {
      this.note("update");
    }
    onDestroy() {
      this.note("destroy");
    }
  }

  test("starts once, waits while it or a parent is off, and ends once", () => {
    const [game, life, never] = play(Life, Life);
    const parent = game.world.create();
    life.entity.setParent(parent);
    never.enabled = false;
    game.step();
    parent.enabled = false;
    game.step();
    parent.enabled = true;
    game.step();
    parent.destroy();
    life.entity.destroy();
    removeScript(never);
    game.step();
    expect(life.log).toEqual(["start@1", "update@1", "update@3", "destroy@3"]);
    expect(never.log).toEqual([]);
  });

  test("making and destroying in mid-tick skips and repeats nobody", () => {
    class Churn extends Script() {
      update() {
        findScripts(this, Life)[0].entity.destroy();
        findScripts(this, Life)[0].entity.destroy();
        this.made = addScript(this.game.world.create(), Life);
        this.entity.destroy();
      }
    }
    const [game, before, churn, victim, last] = play(Life, Churn, Life, Life);
    game.step();
    game.step();
    expect(before.log).toEqual(["start@1", "update@1", "destroy@1"]);
    expect(victim.log).toEqual(["start@1", "destroy@1"]);
    expect(last.log).toEqual(["start@1", "update@1", "update@2"]);
    expect(churn.made.log).toEqual(["start@1", "update@2"]);
  });

  test("one that throws, in a hook, timer or listener, is reported once and the others go on", async () => {
    const fail = () => {
      throw new Error("Oops");
    };
    class InUpdate extends Script() {
      update() {
        fail();
      }
    }
    class InTimer extends Script() {
      start() {
        every(this, 0, fail);
      }
    }
    class InListener extends Script() {
      start() {
        listen(this, Scored, fail);
      }
    }
    class Sender extends Life {
      update() {
        emit(this, Scored);
        super.update();
      }
    }
    const [game, , , , sender] = play(InUpdate, InTimer, InListener, Sender);
    await game.stepTo(5);
    expect(game.reported.map(({ message }) => message).sort()).toEqual(
      ["InListener", "InTimer", "InUpdate"].map((name) => `On "${name}": Oops`),
    );
    expect(sender.log).toHaveLength(6);
  });
});

test("entities are found by name, tag, component and ancestor, and scripts by class", () => {
  class Enemy extends Script({ health: field.number({ default: 3 }) }) {}
  class Boss extends Enemy {}
  const game = makeGame({
    entities: {
      a: { name: "Bat", tags: ["enemy"] },
      b: { name: "Cave" },
      c: { name: "Bat", tags: ["enemy"], parent: "b", components: { light: {} } },
    },
  });
  const ids = (query) => findAll(game, query).map(({ id }) => id);
  expect([ids("Bat"), ids({ tag: "enemy" }), ids({ has: Light }), ids({ tag: "none" })]).toEqual([
    ["a", "c"],
    ["a", "c"],
    ["c"],
    [],
  ]);
  expect(ids({ name: "Bat", under: find(game, "Cave") })).toEqual(["c"]);
  addScript(find(game, "Cave"), Boss, { health: 9 });
  expect(scriptOf(find(game, "Cave"), Enemy).health).toBe(9);
  expect(scriptOf(find(game, "Nobody"), Enemy)).toBeUndefined();
  find(game, "Cave").destroy();
  expect([ids("Bat"), findScripts(game, Enemy)]).toEqual([["a"], []]);
});

test("events reach listeners in order, or one entity's, until they cancel or end", () => {
  class Ear extends Plain {
    listener = listen(this, Scored, this.note);
  }
  const [game, first, second, third] = play(Ear, Ear, Ear);
  emit(game, Scored, 1);
  emitTo(second.entity, Scored, 2);
  first.listener.cancel();
  second.entity.destroy();
  emit(game, defineEvent("scored"), 3);
  expect([first.log, second.log, third.log]).toEqual([["1@0"], ["1@0", "2@0"], ["1@0", "3@0"]]);
  listen(third, Scored, () => emit(game, Scored));
  emit(game, Scored);
  expect(game.reported[0].message).toContain('"scored" keeps causing itself');
});

test("timers fire on the exact tick, wait while their script is off, and end with it", async () => {
  class Timed extends Plain {
    start() {
      after(this, 0.5, this.note, "once");
      after(this, 0.2, this.note, "never").cancel();
      every(this, 1 / 3, this.note, "each");
    }
  }
  const [game, timed] = play(Timed);
  await game.stepTo(45);
  timed.enabled = false;
  await game.stepTo(55);
  timed.enabled = true;
  await game.stepTo(80);
  timed.entity.destroy();
  await game.stepTo(200);
  expect(timed.log).toEqual(["each@21", "once@31", "each@41", "each@71"]);
  expect(() => after(timed, Number.NaN, timed.note)).toThrow("number of seconds");
});

describe("tweens", () => {
  test("move numbers, vectors and colours, and land exactly", async () => {
    const [game, script, other] = play(Plain, Plain);
    const light = script.entity.add(Light, { color: "#000000" });
    other.transform.position.set(0.3, 8, 0);
    tween(script, script.transform, { position: other.transform.position }, 1, { ease: "linear", onDone: script.note });
    tween(script.entity, light, { color: "#ff0000", intensity: 3 }, 0.5, { delay: 0.25 });
    await game.stepTo(30);
    expect([script.transform.position.y, light.color, light.intensity]).toEqual([4, "#800000", 2]);
    await game.stepTo(90);
    expect([script.transform.position.toJSON(), light.color, script.log]).toEqual([[0.3, 8, 0], "#ff0000", ["@60"]]);
    expect(() => tween(script, light, { glow: 1 }, 1)).toThrow('Cannot tween "glow"');
  });

  test("repeat, go back, and give way to a later tween of the same property", async () => {
    const [game, script] = play(Plain);
    const target = { x: 0, y: 0, z: 0 };
    const swing = tween(script, target, { x: 1 }, 0.5, { repeat: 1, yoyo: true });
    tween(script, target, { y: 100, z: 100 }, 1);
    tween(script, target, { y: -1 }, 0.1);
    await game.stepTo(30);
    expect([target.x, swing.done]).toEqual([1, false]);
    await game.stepTo(60);
    expect([target, swing.done]).toEqual([{ x: 0, y: -1, z: 100 }, true]);
  });

  test.each(Object.entries(EASINGS))("%s goes from 0 to 1 with no jump", (_name, ease) => {
    expect(ease(0)).toBeCloseTo(0);
    expect(ease(1)).toBeCloseTo(1);
    for (let t = 0; t < 1; t += 0.001) expect(Math.abs(ease(t + 0.001) - ease(t))).toBeLessThan(0.01);
  });
});

test("a sequence waits for seconds, events, conditions and tweens", async () => {
  class Intro extends Plain {
    start() {
      this.running = sequence(this, this.steps());
    }
    *steps() {
      yield* wait(0.5);
      this.note("waited");
      this.note(yield* waitFor(Scored));
      yield* waitUntil(() => this.game.tick >= 50);
      yield* tween(this, this.transform.position, { x: 1 }, 0.1);
      this.note(this.transform.position.x);
    }
  }
  const [game, intro] = play(Intro);
  const start = game.snapshot();
  game.use((game) => game.tasks.add({ phase: "Input", run: () => game.tick % 20 || emit(game, Scored, "heard") }));
  await game.stepTo(10);
  expect(whyInexact(game.snapshot())).toContain("a generator");
  await game.stepTo(70);
  expect(intro.log).toEqual(["waited@31", "heard@40", "1@57"]);
  expect([whyInexact(start), whyInexact(game.snapshot())]).toEqual([undefined, undefined]);
  const checksum = game.checksum();
  game.restore(start);
  await game.stepTo(70);
  expect(game.checksum()).toBe(checksum);
  expect(() =>
    sequence(
      intro,
      (function* () {
        yield wait(1);
      })(),
    ),
  ).toThrow("with the star");
});

test("a snapshot knows of closures and #private members", async () => {
  const [game, script] = play(Plain);
  after(script, 0.1, () => script.note());
  expect(whyInexact(game.snapshot())).toContain("a closure");
  await game.stepTo(6);
  expect(whyInexact(game.snapshot())).toBeUndefined();
  class Secret extends Script() {
    #count = 0;
    update() {
      this.transform.position.x = this.#count++;
    }
  }
  addScript(script.entity, class Heir extends Secret {});
  expect(whyInexact(game.snapshot())).toContain("#private members of Heir");
});

test("a pause stops time, scripts and timers, but not input or a menu that can end it", async () => {
  class Hero extends Plain {
    start() {
      after(this, 0.1, this.note);
    }
    update() {
      this.transform.position.x++;
    }
    onKeyDown() {
      this.note("key");
    }
  }
  class Menu extends Plain {
    whilePaused = true;
    onKeyDown() {
      this.game.paused = !this.game.paused;
      after(this, 0.1, this.note);
    }
  }
  const [game, hero, menu] = play(Hero, Menu);
  const taps = [3, 23].flatMap((tick) => [true, false].map((isDown) => ({ tick, event: ["key", "Escape", isDown] })));
  game.outside.play(taps, 30);
  await game.stepTo(30);
  expect([hero.transform.position.x, hero.log, menu.log]).toEqual([10, ["key@3", "@27"], ["@9", "@29"]]);
  expect(game.time).toBeCloseTo(10 / 60);
});

test("time scale changes how many ticks are due, and cannot stop them for good", () => {
  const game = makeGame();
  game.timeScale = 0.5;
  expect(game.clock.advance(0.1, game.timeScale)).toBe(3);
  expect(() => {
    game.timeScale = 0;
  }).toThrow("set paused");
});

test("saved data comes from the recording, as copies, and a value of another type gives the fallback", () => {
  const game = makeGame();
  game.outside.play([{ tick: 0, event: ["saved", { best: 7, name: 3, bag: ["key"] }] }], 0);
  saved(game, "bag", []).push("lost");
  expect([
    saved(game, "best", 0),
    saved(game, "name", "?"),
    saved(game, "bag", []),
    saved(game, "toString", null),
  ]).toEqual([7, "?", ["key"], null]);
  save(game, "best", undefined);
  save(game, "name", "Ada");
  expect([saved(game, "best", 0), saved(game, "name", "?")]).toEqual([0, "Ada"]);
});

test("timers, tweens, events, pauses, random numbers and saved data restore and continue, exactly", async () => {
  class Busy extends Script() {
    score = 0;
    whilePaused = true;
    start() {
      listen(this, Scored, this.add);
      every(this, 0.12, this.act);
    }
    act() {
      emit(this, Scored, this.game.random.integer(1, 9));
      tween(this, this.transform.position, { x: this.score }, 0.2, { ease: "back" });
      this.game.paused = !this.game.paused;
    }
    add(points) {
      this.score += points;
      save(this, "total", saved(this, "total", 0) + points);
    }
  }
  const game = await expectRestoreAndContinue(() => play(Busy, Busy, Busy)[0], { at: [0, 1, 10, 31] });
  expect(saved(game, "total", 0)).toBeGreaterThan(70);
  expect(whyInexact(game.snapshot())).toBeUndefined();
});
