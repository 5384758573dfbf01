import { z } from "zod";
import { planBuild } from "../../build/plan.ts";
import { PlayBuild } from "../../build/play-build.ts";
import { endpoint } from "../endpoint.ts";

const assetRef = z.object({ asset: z.string(), path: z.string().optional() });

/** Builds the game with the unsaved work. Returns the addresses for its frame, and the ids of the assets that it has. */
export const play = endpoint(
  { scene: assetRef.optional(), also: z.array(assetRef).optional() },
  async ({ scene, also }, { open, playServer }) => {
    const build = await PlayBuild.make(open.library, open.overlay, scene, also);
    const { assets, scene: played } = build.manifest;
    return { ...playServer.serve(build), scene: played.asset, assets: assets.map(({ id }) => id) };
  },
);

/** Answers once the imports that `play` would wait for are done. */
export const importForPlay = endpoint(
  { scene: assetRef.optional(), also: z.array(assetRef).optional() },
  async (options, { open }) => void (await planBuild(open.library, { ...options, overlay: open.overlay })),
);

/** What the playing game should get, now that files have changed. */
export const updatePlay = endpoint(
  { also: z.array(assetRef), hasNewCode: z.boolean() },
  ({ also, hasNewCode }, { playServer }) => playServer.served?.build.update(also, hasNewCode),
);

/** Finds the script and line that each of the playing game's stacks leads to. */
export const locateStacks = endpoint({ stacks: z.array(z.string()) }, ({ stacks }, { playServer }) =>
  stacks.map((stack) => playServer.served?.build.locate(stack)),
);
