import { resolve } from "node:path";
import { z } from "zod";
import { bundleGame } from "../../build/bundle.ts";
import { exportGame as runExport } from "../../build/export.ts";
import { planBuild, refuseErrors } from "../../build/plan.ts";
import { EXPORT_TARGETS } from "../../build/targets.ts";
import { endpoint } from "../endpoint.ts";

/** Builds the game with the unsaved work, and returns the address for its frame. */
export const play = endpoint({ scene: z.string().optional() }, async ({ scene }, { open, playServer }) => {
  const plan = await planBuild(open.library, { overlay: open.overlay, scene: scene ? { asset: scene } : undefined });
  refuseErrors(plan.problems);
  const bundle = await bundleGame(open.project, plan, "play");
  return playServer.serve({ manifest: plan.manifest, bundle, cache: open.library.cache });
});

/** Finds the script and line of an error that the playing game threw. */
export const locateError = endpoint(
  { path: z.string(), message: z.string(), stack: z.string().optional() },
  (error, { playServer }) => {
    const problem = { severity: "error", ...error } as const;
    return playServer.served?.bundle.locate(problem) ?? problem;
  },
);

export const exportGame = endpoint(
  { target: z.enum(EXPORT_TARGETS), out: z.string().min(1) },
  ({ target, out }, { open }) => runExport(open.library, target, resolve(open.project.folder, out)),
);
