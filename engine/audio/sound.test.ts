import { expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import {
  addScript,
  changeScene,
  every,
  getVolume,
  playMusic,
  playSound,
  Script,
  Sound,
  SoundSource,
  setVolume,
  stopSounds,
  whyInexact,
} from "../index.ts";

const sound = (duration) => ({ kind: "sound", data: { duration } });
const assets = {
  beep: sound(0.49),
  hum: sound(1),
  song: sound(60),
  "next.scene": { kind: "scene", content: { entities: {} } },
};

function play(type = Script()) {
  const game = makeGame({ assets, features: [Sound] });
  const script = addScript(game.world.create(), type);
  const heard = () =>
    [...game.use(Sound).all].filter((voice) => voice.playing && !voice.isHeld).map((voice) => voice.sound);
  return { game, script, heard };
}

test("voices overlap and end by their length and pitch, and loops end with their entity", async () => {
  const { game, script, heard } = play();
  playSound(script, "beep");
  playSound(script, "beep", { pitch: 2 });
  playSound(script, "hum", { loop: true });
  await game.stepTo(15);
  expect(heard()).toEqual(["beep", "hum"]);
  await game.stepTo(200);
  expect(heard()).toEqual(["hum"]);
  playSound(script, "beep", { at: script.entity });
  script.entity.destroy();
  game.step();
  expect(heard()).toEqual(["beep"]);
});

test("tags stop and fade together, and a flood of one-shots spares the loops", async () => {
  const { game, script, heard } = play();
  playSound(script, "hum", { loop: true, tag: "world" });
  playSound(script, "song");
  stopSounds(script, { tag: "world", fade: 0.5 });
  setVolume(script, 0, { tag: "ui", fade: 1 });
  await game.stepTo(29);
  expect(heard()).toEqual(["hum", "song"]);
  game.step();
  expect([heard(), getVolume(game, "ui"), getVolume(game)]).toEqual([["song"], expect.closeTo(0.5), 1]);
  playSound(script, "hum", { loop: true });
  for (let shot = 0; shot < 500; shot++) playSound(script, "beep");
  expect([heard().length, heard()[0]]).toEqual([65, "hum"]);
});

test("music goes on through a pause, a scene change and a second request, and gives way to another track", async () => {
  const { game, script, heard } = play();
  const song = playMusic(script, "song");
  playSound(script, "hum", { loop: true });
  game.paused = true;
  game.step();
  expect(heard()).toEqual(["song"]);
  changeScene(game, "next.scene");
  await game.stepTo(60);
  expect([playMusic(game, "song") === song, song.time, heard()]).toEqual([true, expect.closeTo(1), ["song"]]);
  playMusic(game, "hum", { fade: 0.1 });
  expect(heard()).toEqual(["song", "hum"]);
  await game.stepTo(66);
  expect(heard()).toEqual(["hum"]);
});

class Runner extends Script() {
  defineSounds() {
    const isOn = this.game.tick % 10 < 5;
    return [
      { sound: "beep", when: () => isOn, once: true },
      { sound: "hum", when: isOn, volume: 0.5, tag: "feet" },
      { sound: null, when: true },
    ];
  }
}

test("a rule fires each time that it turns true, or loops while it holds", async () => {
  const { game, script, heard } = play(Runner);
  await game.stepTo(4);
  expect(heard()).toEqual(["beep", "hum"]);
  await game.stepTo(5);
  expect(heard()).toEqual(["beep"]);
  await game.stepTo(11);
  expect(heard()).toEqual(["beep", "beep", "hum"]);
  script.entity.destroy();
  expect(heard()).toEqual(["beep", "beep"]);
});

test("a rule's loop follows a change of its sound", async () => {
  class Walker extends Script() {
    defineSounds() {
      return [{ sound: this.game.tick < 3 ? "hum" : "song", when: true }];
    }
  }
  const { game, heard } = play(Walker);
  await game.stepTo(5);
  expect(heard()).toEqual(["song"]);
});

test("a sound source plays from the start, follows its fields, and can be played again", async () => {
  const { game, script, heard } = play();
  const source = script.entity.add(SoundSource, { sound: "beep" });
  game.step();
  expect(heard()).toEqual(["beep"]);
  await game.stepTo(40);
  expect([heard(), source.playing]).toEqual([[], false]);
  Object.assign(source, { playing: true, loop: true, sound: { asset: "hum" } });
  await game.stepTo(200);
  expect(heard()).toEqual(["hum"]);
  script.entity.enabled = false;
  game.step();
  expect(heard()).toEqual([]);
  script.entity.enabled = true;
  game.step();
  expect(heard()).toEqual(["hum"]);
});

test("voices, fades, rules and sources restore and continue, exactly", async () => {
  class Noisy extends Runner {
    start() {
      this.entity.add(SoundSource, { sound: "beep", spatial: true });
      every(this, 0.2, this.shout);
    }
    shout() {
      playMusic(this, this.game.random.pick(["hum", "song"]), { fade: 0.3 });
      setVolume(this, this.game.random.next(), { fade: 0.3 });
    }
  }
  const game = await expectRestoreAndContinue(() => play(Noisy).game);
  expect(whyInexact(game.snapshot())).toBeUndefined();
});
