import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { exportHtml, mainScene, makeProject } from "../test-support/projects.mjs";
import { captureSound, levelOf, renderSound, toneFile } from "./support/audio.ts";

const SOUNDS = { "beep.wav": toneFile(600, 0.5), "hum.wav": toneFile(900, 0.1), "song.wav": toneFile(300, 1) };
const camera = { components: { camera: {} } };
const player = { name: "Player", scripts: [{ source: { asset: "player.ts" } }] };

const PERFORMANCE = `import { changeScene, find, playMusic, playSound, Script, setVolume, stopSounds } from "diorama";
export default class extends Script() {
  whilePaused = true;
  update() {
    const cues = {
      10: () => playSound(this, "beep.wav"),
      50: () => [0.5, 0.25].map((volume) => playSound(this, "beep.wav", { volume })),
      90: () => playSound(this, "beep.wav", { pitch: 2 }),
      120: () => playSound(this, "hum.wav", { loop: true, tag: "world" }),
      121: () => playMusic(this, "song.wav"),
      150: () => setVolume(this, 0.5, { tag: "world" }),
      170: () => (this.game.paused = true),
      190: () => (this.game.paused = false),
      210: () => stopSounds(this, { tag: "world", fade: 1 }),
      280: () => playSound(this, "beep.wav", { at: { x: 5, y: 0, z: 0 }, range: 10 }),
      420: () => (find(this, "Radio").enabled = true),
      440: () => changeScene(this, "next.scene"),
    };
    cues[this.game.tick]?.();
  }
  defineSounds() {
    const { tick } = this.game;
    return [
      { sound: "beep.wav", when: tick >= 320 && tick < 380, once: true },
      { sound: "hum.wav", when: () => tick >= 320 && tick < 380, volume: 0.5 },
    ];
  }
}`;

test("the samples that a browser renders are what the script asked for", async ({ page }) => {
  const radio = { name: "Radio", enabled: false, components: { sound: { sound: { asset: "hum.wav" }, loop: true } } };
  const project = makeProject({
    ...SOUNDS,
    ...mainScene({ camera, player, radio }),
    "next.scene": { version: 1, entities: { camera } },
    "player.ts": PERFORMANCE,
  });
  await captureSound(page, 470);
  await page.addInitScript(() => Object.assign(window, { requestAnimationFrame: () => 0 }));
  await page.goto(`${pathToFileURL(exportHtml(project))}?paused`);
  await page.waitForFunction(() => window.diorama, null, { polling: 50 });
  const level = await renderSound(page);
  const [song, beep, hum] = [300, 600, 900];
  const heard = [
    ["nothing before the call", beep, 0, 10, 0],
    ["a sound from its first tick", beep, 10, 12, 1],
    ["to its last", beep, 38, 40, 1],
    ["and no longer", beep, 41, 49, 0],
    ["two voices add up", beep, 52, 78, 0.75],
    ["pitch 2 is an octave up", beep * 2, 91, 104, 1],
    ["and half as long", beep * 2, 106, 118, 0],
    ["a loop outlasts its file", hum, 130, 150, 1],
    ["a tag's volume", hum, 153, 169, 0.5],
    ["spares other tags", song, 153, 169, 1],
    ["a pause holds a loop", hum, 175, 189, 0],
    ["but not music", song, 175, 189, 1],
    ["the loop comes back", hum, 194, 209, 0.5],
    ["half way through a fade", hum, 236, 246, 0.25],
    ["after the fade", hum, 273, 279, 0],
    ["a sound to the right is not on the left", beep, 282, 308, 0],
    ["and is a quarter as loud at half its range", beep, 282, 308, 0.25, 1],
    ["a once rule fires", beep, 322, 348, 1],
    ["only once", beep, 352, 400, 0],
    ["a rule loops while it holds", hum, 352, 378, 0.5],
    ["and then stops", hum, 384, 418, 0],
    ["a sound source", hum, 423, 439, 1],
    ["ends with its scene", hum, 445, 469, 0],
    ["while music lives on", song, 430, 469, 1],
  ];
  for (const [claim, hertz, from, to, expected, channel] of heard) {
    expect.soft(Math.abs(level(hertz, from, to, channel) - expected), claim).toBeLessThan(0.02);
  }
});

test("music from before the first click begins at that click, and stale one-shots are dropped", async ({ page }) => {
  const script = `import { playMusic, playSound, Script } from "diorama";
    export default class extends Script() {
      start() { playMusic(this, "song.wav"); playSound(this, "bang.wav"); }
      update() { if (this.game.tick === 30) console.log(globalThis.meter.context.state); }
    }`;
  const files = { ...SOUNDS, "bang.wav": toneFile(2000, 4.5), "player.ts": script };
  const file = exportHtml(makeProject({ ...files, ...mainScene({ camera, player }) }));
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      get destination() {
        return window.meter;
      }
      constructor() {
        super();
        window.meter = new AnalyserNode(this);
        window.meter.connect(super.destination);
      }
    };
  });
  // Evaluating anything in the page would count as a gesture.
  const logged = page.waitForEvent("console", (message) => message.type() === "log");
  await page.goto(`${pathToFileURL(file)}`);
  expect((await logged).text()).toBe("suspended");
  await page.mouse.click(20, 20);
  const levels = async () => {
    const { samples, rate } = await page.evaluate(() => {
      const samples = new Float32Array(meter.fftSize);
      meter.getFloatTimeDomainData(samples);
      return { samples: [...samples], rate: meter.context.sampleRate };
    });
    return [300, 2000].map((hertz) => Math.round(levelOf(samples, hertz, rate)));
  };
  let first: number[] = [];
  const startsPlaying = async () => {
    first = await levels();
    return first[0];
  };
  await expect.poll(startsPlaying).toBe(1);
  expect(first).toEqual([1, 0]);
});
