// Work on a large project through the editor and through MCP. Each gives seconds by the name of the step.

import { connectAssistant } from "../../test-support/assistant.mjs";
import { startBackend } from "../../test-support/projects.mjs";

const PATIENCE_MS = 180_000;

async function timeSteps(steps) {
  const seconds = {};
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    await step();
    seconds[name] = (performance.now() - start) / 1000;
  }
  return seconds;
}

/** The start scene must have an entity called `name` near the top of its tree. */
export async function timeEditor(browser, project, name) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(PATIENCE_MS);
  const unsaved = page.getByRole("img", { name: "Unsaved changes" });
  const row = page.getByRole("treeitem", { name, exact: true });
  let backend;
  try {
    return await timeSteps({
      async "open in the editor"() {
        const started = await startBackend(project);
        backend = started.backend;
        await page.goto(started.address);
        await row.waitFor();
      },
      async "select, edit and save"() {
        await row.click();
        await page.getByLabel("Position Y", { exact: true }).fill("3");
        await page.keyboard.press("Enter");
        await unsaved.waitFor();
        await page.keyboard.press("ControlOrMeta+s");
        await unsaved.waitFor({ state: "hidden" });
      },
    });
  } finally {
    await page.close();
    backend?.kill();
  }
}

/** The start scene must have an entity with this id. */
export async function timeAssistant(project, id) {
  const { client, call } = await connectAssistant(project);
  const use = (tool, input) => async () => {
    const { isError, text } = await call(tool, input);
    if (isError) throw new Error(text);
  };
  try {
    return await timeSteps({
      "query over MCP": use("query_scene", { component: "camera" }),
      "edit over MCP": use("edit", { label: "Rename", edits: [{ op: "update", id, name: "Renamed" }] }),
      "simulate over MCP": use("simulate", { steps: [{ ticks: 60 }] }),
    });
  } finally {
    await client.close();
  }
}
