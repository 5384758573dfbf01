// Play's own build and timeline, with no screen.

import { compileFunction } from "node:vm";
import { Timeline } from "../engine/live/timeline.ts";
import { sourceOf } from "../engine/live/wrapped-code.ts";
import { bundleGame } from "../src-main/build/bundle.ts";
import { readerOf } from "../src-main/build/evaluate.ts";
import { planBuild } from "../src-main/build/plan.ts";
import { ENTRY_POINTS } from "../src-main/build/project-plugin.ts";
import { Library } from "../src-main/library/library.ts";
import { Project } from "../src-main/project/project.ts";
import { writeAssets } from "./projects.mjs";

async function buildFor(library) {
  const plan = await planBuild(library);
  const { code, engineModules } = await bundleGame(library.project, plan, "play");
  const engine = {};
  for (const path of [...Object.values(ENTRY_POINTS), ...engineModules]) {
    engine[path] = await import(/* @vite-ignore */ new URL(`../engine/${path}`, import.meta.url).href);
  }
  const currentScript = {};
  compileFunction(code, ["document"])({ currentScript });
  return { manifest: plan.manifest, source: sourceOf(currentScript.code, engine) };
}

/** `timeline.save(files)` writes them and swaps the code. `timeline.playTo(tick)` plays on live. */
export async function openTimeline(project, replay = { seed: 1, ticks: 0, events: [] }) {
  const library = new Library(await Project.open(project));
  const readFile = readerOf((file) => library.cache.readPayload(file));
  const timeline = new Timeline({ ...(await buildFor(library)), readFile, replay });
  const reported = [];
  timeline.opened.on((game) => game.problems.on((problem) => reported.push(problem)));
  await timeline.open();
  return Object.assign(timeline, {
    reported,
    async save(files) {
      writeAssets(project, files);
      return timeline.swap((await buildFor(library)).source);
    },
    async playTo(tick) {
      await timeline.cut();
      while (timeline.game.tick < tick) if (!timeline.step()) await timeline.game.resources.idle();
    },
  });
}
