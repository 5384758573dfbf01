// Ten times the usual size, through the command, the editor and MCP. Each may take ten times the processor time and the memory of a tenth
// of it. A project's commands run in the order given, so only the first one imports.

import { join } from "node:path";
import { diorama, tempFolder } from "../../test-support/projects.mjs";
import * as large from "../support/large-projects.mjs";
import { timeAssistant, timeEditor } from "../support/large-work.mjs";
import { measureCommand } from "../support/usage.mjs";

const COMMANDS = {
  import: (project) => ["import", project],
  check: (project) => ["check", project],
  run: (project) => ["run", project, "--ticks", "60"],
  export: (project) => ["export", project, "--target", "web", "--out", tempFolder()],
  replay(project, share) {
    const file = join(project, "assets", "long.replay");
    return ["run", project, "--ticks", String(large.TICKS_IN_AN_HOUR * share), "--replay", file];
  },
};

const JOBS = [
  ["10,000 assets", large.manyAssets, ["import", "check", "export"]],
  ["500,000 entities", large.manyEntities, ["import", "run", "export"]],
  ["A model of 2 million triangles", large.largeModel, ["import", "export"]],
  ["An 8K texture", large.largeTexture, ["import", "export"]],
  ["A shader of 5,000 lines", large.longShader, ["check", "export"]],
  ["An hour's replay", large.longReplay, ["replay"]],
];

async function timeWork(browser, share) {
  const project = large.manyEntities(share);
  diorama("import", project);
  return { ...(await timeEditor(browser, project, "Box 0")), ...(await timeAssistant(project, "box1")) };
}

export default async function scaling({ browser }) {
  const results = [];
  const tenth = await timeWork(browser, 0.1);
  for (const [step, seconds] of Object.entries(await timeWork(browser, 1))) {
    results.push({ work: `500,000 entities: ${step}`, unit: "s", diorama: seconds, limit: tenth[step] * 10 });
  }
  for (const [job, makeProject, commands] of JOBS) {
    const measure = async (share) => {
      const project = await makeProject(share);
      return commands.map((name) => measureCommand(...COMMANDS[name](project, share)));
    };
    const tenths = await measure(0.1);
    for (const [at, { seconds, megabytes }] of (await measure(1)).entries()) {
      const work = `${job}: ${commands[at]}`;
      results.push(
        { work: `${work}, processor time`, unit: "s", diorama: seconds, limit: tenths[at].seconds * 10 },
        { work: `${work}, peak memory`, unit: "MB", diorama: megabytes, limit: tenths[at].megabytes * 10 },
      );
    }
  }
  return results;
}
