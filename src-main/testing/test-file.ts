// Runs in the process that Node's test runner starts for one test file or replay.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import type { Manifest } from "../../engine/player/manifest.ts";
import type { TestBody } from "../../engine/testing/host.ts";
import { confine } from "../build/confine.ts";
import { compileHeadless, readerOf } from "../build/evaluate.ts";

export interface TestJob {
  code: string;
  manifest: Manifest;
  /** The folder of the assets' files. */
  files: string;
  isConfined?: boolean;
}

const REPLAY_TEST = "plays as recorded";

export async function runTestFile(jobFile: string, path: string): Promise<void> {
  // Deep enough to reach the test's own line through the engine.
  Error.stackTraceLimit = 40;
  const { code, manifest, files, isConfined }: TestJob = JSON.parse(await readFile(jobFile, "utf8"));
  if (isConfined) confine();
  const evaluate = compileHeadless(code);
  const read = readerOf((file) => readFile(join(files, file)));
  const load = (logs: string[]): [string, TestBody][] => {
    const game = evaluate(logs);
    const tests: [string, TestBody][] = [];
    const addTest = (name: string, body: TestBody): number => tests.push([name, body]);
    game.setHost({ build: { code: game.code, manifest, readFile: read }, assert, logs, addTest });
    if (Object.hasOwn(game.testFiles, path)) game.testFiles[path]();
    else addTest(REPLAY_TEST, async () => (await game.play({ replay: path })).finishReplay());
    return tests;
  };
  let names: string[];
  try {
    names = load([]).map(([name]) => name);
    if (names.length === 0) throw new Error('This file has no tests. Add one with `test` from "diorama/testing".');
  } catch (error) {
    void test("loads", () => Promise.reject(error));
    return;
  }
  for (const [at, name] of names.entries()) {
    void test(name, async (context) => {
      const logs: string[] = [];
      try {
        await load(logs)[at][1]();
      } catch (error) {
        for (const text of logs.slice(-20)) context.diagnostic(text);
        throw error;
      }
    });
  }
}
