import { parseReplay, type Replay } from "../../engine/replay/replay.ts";
import { runGame } from "../build/run.ts";
import { Library } from "../library/library.ts";
import { readGivenText } from "../project/files.ts";
import { Project } from "../project/project.ts";
import type { Outcome } from "./report.ts";

interface RunOptions {
  ticks?: number;
  scene?: string;
  seed?: number;
  replay?: string;
}

export async function run(folder: string, options: RunOptions): Promise<Outcome> {
  const library = new Library(await Project.open(folder));
  const replay: Replay = options.replay
    ? parseReplay(options.replay, await readGivenText(options.replay))
    : { seed: 1, ticks: 0, events: [] };
  const { problems, ...json } = await runGame(library, {
    ...replay,
    ticks: options.ticks ?? replay.ticks,
    seed: options.seed ?? replay.seed,
    scene: options.scene ? { asset: options.scene } : replay.scene,
  });
  const summary = `Tick ${json.tick}, ${json.entities.length} entities, checksum ${json.checksum}`;
  return { text: [...json.logs, summary].join("\n"), json, problems };
}
