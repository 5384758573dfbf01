// The process in which one simulation runs, so that a script can neither hang the server nor reach beyond the game.

import assert from "node:assert/strict";
import process from "node:process";
import { toProblem } from "../../engine/core/problem.ts";
import type { Manifest } from "../../engine/player/manifest.ts";
import type { DriveRequest } from "../../engine/testing/drive.ts";
import { confine } from "../build/confine.ts";
import { compileHeadless, readerOf } from "../build/evaluate.ts";

export interface SimulationJob {
  code: string;
  manifest: Manifest;
  files: Map<string, Uint8Array>;
  request: DriveRequest;
}

const MAX_LOGS = 200;
const MAX_LOG_LENGTH = 2000;

process.once("message", async ({ code, manifest, files, request }: SimulationJob) => {
  const logs: string[] = [];
  const answer = (result: object): void => {
    const last = logs.slice(-MAX_LOGS).map((text) => text.slice(0, MAX_LOG_LENGTH));
    process.send?.(JSON.stringify({ ...result, logs: last }));
  };
  const fail = (error: unknown): void =>
    answer({ problems: [{ ...toProblem(error, ""), stack: (error as Error)?.stack }] });
  process.on("uncaughtException", fail);
  confine();
  const game = compileHeadless(code)(logs);
  const readFile = readerOf(async (file) => files.get(file) as Uint8Array);
  game.setHost({ build: { code: game.code, manifest, readFile }, assert, logs, addTest() {} });
  answer(await game.drive(request));
});
