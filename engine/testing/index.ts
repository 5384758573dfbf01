// What game tests get from "diorama/testing".

import { openGame } from "../replay/open-game.ts";
import { parseReplay, type Replay } from "../replay/replay.ts";
import { loadScene } from "../scene/load.ts";
import { type Assert, host, type TestBody } from "./host.ts";
import { TestGame } from "./test-game.ts";

export type { Assert, TestGame };

export interface PlayOptions {
  /** A path under `assets/`. By default the replay's scene, or the start scene. */
  scene?: string;
  /** By default the replay's, or 1. */
  seed?: number;
  /** The path of a `.replay`, which gives the input until it ends. */
  replay?: string;
  /** What earlier runs are to have saved. */
  saved?: Record<string, unknown>;
}

/** Adds a test. Each gets its own copy of the project's code, so module variables start afresh. */
export function test(name: string, body: TestBody): void {
  host().addTest(name, body);
}

export const assert: Assert = /* @__PURE__ */ new Proxy(() => {}, {
  get: (_target, name) => Reflect.get(host().assert, name),
  apply: (_target, _self, [value, message]) => host().assert(value, message ?? "This assertion does not hold."),
}) as unknown as Assert;

/** Fails unless `actual` is within `tolerance` of `expected`. */
export function assertNear(actual: number, expected: number, tolerance: number = 0.001): void {
  assert(Math.abs(actual - expected) <= tolerance, `Expected ${expected} ± ${tolerance}, but got ${actual}.`);
}

async function readReplay(path: string): Promise<Replay> {
  const { manifest, readFile } = host().build;
  const entry = manifest.assets.find((asset) => asset.kind === "replay" && asset.path === path);
  if (!entry?.file) throw new Error(`There is no replay ${path} under assets/.`);
  return parseReplay(path, new TextDecoder().decode(await readFile(entry.file)));
}

/** Loads a scene, at tick 0. No script has started until the first step. */
export async function play({ scene, seed, replay: path, saved }: PlayOptions = {}): Promise<TestGame> {
  const { build, logs } = host();
  const replay: Replay = path ? await readReplay(path) : { seed: 1, ticks: 0, events: [] };
  if (saved) replay.events.unshift({ tick: 0, event: ["saved", saved] });
  const game = openGame(build, { ...replay, seed: seed ?? replay.seed });
  const tested = new TestGame(game, replay, logs);
  await loadScene(game, scene ?? replay.scene ?? build.manifest.scene);
  await tested.step(0);
  return tested;
}
