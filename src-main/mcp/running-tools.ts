import { fork } from "node:child_process";
import { join } from "node:path";
import { z } from "zod";
import { isError } from "../../engine/core/problem.ts";
import type { DriveRequest, DriveResult } from "../../engine/testing/drive.ts";
import { bundleGame } from "../build/bundle.ts";
import { renderPage } from "../build/page.ts";
import { type BuildPlan, planBuild, refuseErrors } from "../build/plan.ts";
import { INSTALLATION } from "../project/installation.ts";
import { testProject } from "../testing/test-project.ts";
import { photograph } from "./screenshot.ts";
import type { SimulationJob } from "./simulation-process.ts";
import { jsonResult, pathInput, tool } from "./tool.ts";
import type { View } from "./workspace.ts";

type Simulation = Partial<DriveResult> & Pick<DriveResult, "problems"> & { logs: string[] };

interface Planned {
  plan: BuildPlan;
  files: Map<string, Uint8Array>;
}

const names = z.array(z.string()).optional();
const timeout = z.number().positive().max(600).default(30).describe("Seconds of real time after which it is stopped.");

const playing = {
  scene: pathInput.optional().describe("By default, the start scene."),
  seed: z.int().default(1),
  steps: z
    .array(
      z.strictObject({
        release: names,
        press: names.describe(
          'Held until released. Names from the input map, or controls such as "KeyD". "-move" is an axis towards −1.',
        ),
        tap: z.string().optional().describe("Takes two ticks."),
        click: z
          .array(z.number())
          .length(2)
          .optional()
          .describe("x and y, in pixels from the top left. Takes two ticks."),
        ticks: z.int().min(0).optional().describe("How long to run after the above, at 60 a second."),
        player: z.int().min(1).optional(),
      }),
    )
    .default([{ ticks: 1 }]),
  timeout,
};

async function planFor({ library, overlay }: View, scene: string | undefined): Promise<Planned> {
  const plan = await planBuild(library, { overlay, scene: scene === undefined ? undefined : { asset: scene } });
  refuseErrors(plan.problems);
  const files = new Map<string, Uint8Array>();
  for (const { file } of plan.manifest.assets) if (file) files.set(file, await library.cache.readPayload(file));
  return { plan, files };
}

async function runSimulation(
  { library }: View,
  { plan, files }: Planned,
  request: DriveRequest,
  seconds: number,
): Promise<Simulation> {
  const { code, locate } = await bundleGame(library.project, plan, "headless");
  const child = fork(join(INSTALLATION, "dist", "main", "simulation-process.js"), {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
  });
  const answer = new Promise<string>((resolve, reject) => {
    child.once("message", resolve).on("error", reject);
    child.once("exit", () => {
      const cause = child.killed ? `was stopped after ${seconds} s` : "ran out of memory, or crashed";
      reject(new Error(`The game ${cause}. Is a script stuck in a loop?`));
    });
  });
  child.send({ code, manifest: plan.manifest, files, request } satisfies SimulationJob);
  const result: Simulation = JSON.parse(await answer.finally(() => child.kill("SIGKILL")));
  return { ...result, problems: [...plan.problems, ...result.problems.map(locate)] };
}

export const simulate = tool(
  {
    description:
      "Plays the game from its start with no screen, through the given steps of input. Returns the entities' world " +
      "positions, the rules' variables, what scripts logged, and any error. The same call gives the same result.",
    isReadOnly: true,
  },
  {
    ...playing,
    inspect: z
      .array(z.string())
      .default([])
      .describe("Ids, names or tags of entities whose components and script state to return."),
    limit: z.int().min(0).max(10_000).default(100).describe("The most entities to return."),
  },
  async ({ scene, timeout, ...request }, workspace) => {
    const view = await workspace.view();
    const { events: _events, ...result } = await runSimulation(view, await planFor(view, scene), request, timeout);
    return jsonResult(result);
  },
);

export const screenshot = tool(
  {
    description: "Plays the given steps as simulate does, and returns what the player then sees, at 1280×720.",
    isReadOnly: true,
  },
  playing,
  async ({ scene, timeout, seed, steps }, workspace) => {
    const view = await workspace.view();
    const planned = await planFor(view, scene);
    const { plan, files } = planned;
    const {
      tick = 0,
      events = [],
      problems,
    } = await runSimulation(view, planned, { seed, steps, inspect: [], limit: 0 }, timeout);
    if (problems.some(isError)) return jsonResult({ tick, problems });
    const { code } = await bundleGame(view.library.project, plan, "export");
    const manifest = { ...plan.manifest, settings: { ...plan.manifest.settings, fullScreenButton: false } };
    const { png, errors } = await photograph(
      renderPage(manifest, { code, files }),
      { seed, ticks: tick, events },
      timeout,
    );
    const result = jsonResult({ tick, problems: [...problems, ...errors] });
    return {
      ...result,
      content: [{ type: "image", mimeType: "image/png", data: png.toString("base64") }, ...result.content],
    };
  },
);

export const run_tests = tool(
  {
    description: 'Runs every NAME.test.ts and .replay under assets/. Tests import from "diorama/testing".',
    isReadOnly: true,
  },
  { only: z.string().optional().describe("Only the files whose paths contain this."), timeout },
  async (options, workspace) => {
    const { library, overlay } = await workspace.view();
    return jsonResult({ ...(await testProject(library, { ...options, overlay, isConfined: true })) });
  },
);
