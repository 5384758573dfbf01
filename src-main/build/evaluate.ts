import { compileFunction } from "node:vm";
import type { ReadFile } from "../../engine/core/resources.ts";
import { createConsole } from "../../engine/player/console.ts";
import type { runHeadless } from "../../engine/player/headless.ts";
import type { GameCode } from "../../engine/player/manifest.ts";
import type { drive } from "../../engine/testing/drive.ts";
import type { setHost } from "../../engine/testing/host.ts";
import type { play } from "../../engine/testing/index.ts";

/** The name that the code must run under for `locate` to recognise it in a stack. */
export const BUNDLE_NAME = "game.js";

/** What a `headless` bundle evaluates to. */
export interface HeadlessGame {
  code: GameCode;
  runHeadless: typeof runHeadless;
  setHost: typeof setHost;
  play: typeof play;
  drive: typeof drive;
  /** By path. Each runs a test file's top level. */
  testFiles: Record<string, () => void>;
}

/** Each call of the result runs the project's code afresh, in this process, and adds what it logs to `logs`. */
export function compileHeadless(code: string): (logs: string[]) => HeadlessGame {
  const start = compileFunction(`${code}\nreturn game;`, ["console"], { filename: BUNDLE_NAME });
  return (logs) => start(createConsole((_level, text) => logs.push(text)));
}

export function readerOf(read: (file: string) => Promise<Uint8Array>): ReadFile {
  return async (file) => new Uint8Array(await read(file)).buffer;
}
