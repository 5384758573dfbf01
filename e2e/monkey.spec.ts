import { makeProject, writeAssets } from "../test-support/projects.mjs";
import { countOf, draws, filesUnder } from "../test-support/strain.mjs";
import { expect, test } from "./support/editor.ts";
import { act, countGpuObjects } from "./support/monkey.ts";

const ACTIONS = countOf(400, 5000);
const BATCH = 50;
const DRAWS_EACH = 8;
/** What the second half may add: the view's switches differ, and some things are made on first use. */
const SLACK = { nodes: 300, listeners: 150, megabytes: 8, gpu: 20 };

test(`${ACTIONS} random actions throw nothing, leak nothing, and undo to the starting bytes`, async ({
  editor,
  page,
}) => {
  test.setTimeout(1_800_000);
  const project = makeProject(
    {
      "crate.prefab": { entities: { lid: { name: "Lid", components: { mesh: { mesh: { asset: "builtin/cube" } } } } } },
    },
    "starter",
  );
  const scene = JSON.parse(filesUnder(project)["assets/scenes/main.scene"]);
  for (const [order, asset] of ["crate.prefab", "crate.prefab", "missing.glb"].entries()) {
    scene.entities[`instance${order}`] = { name: "Instance", prefab: { asset } };
  }
  writeAssets(project, { "scenes/main.scene": scene, "scenes/blank.scene": {} });
  await page.setViewportSize({ width: 960, height: 540 });
  await page.addInitScript(countGpuObjects);
  const logged = [];
  page.on("console", (message) => message.type() === "error" && logged.push(message.text()));
  page.on("pageerror", (error) => logged.push(error.stack));
  await editor.open(project);
  await expect(editor.entity("Instance").first()).toBeVisible();
  const ownFiles = () =>
    Object.fromEntries(Object.entries(filesUnder(project)).filter(([path]) => !path.startsWith("library/")));
  const start = ownFiles();
  const devtools = await page.context().newCDPSession(page);
  const { fraction } = draws();
  const done = [];

  const actUntil = async (count) => {
    while (done.length < count) {
      done.push(
        ...(await page.evaluate(
          act,
          Array.from({ length: BATCH }, () => Array.from({ length: DRAWS_EACH }, fraction)),
        )),
      );
      expect(logged, `After:\n${done.slice(-BATCH).join("\n")}`).toEqual([]);
    }
  };
  const showScene = async (name) => {
    await editor.button("Search Everything").click();
    await page.getByRole("dialog").getByRole("combobox").fill(`${name}.scene`);
    await page
      .getByRole("dialog")
      .getByRole("option", { name: `${name}.scene` })
      .first()
      .click();
    await expect(editor.panel("Hierarchy").getByRole("treeitem").first()).toBeVisible({ visible: name !== "blank" });
  };
  const undoAll = async () => {
    while (await page.locator('.popup, [role="dialog"]').count()) await page.keyboard.press("Escape");
    await editor.menu("Window", "Reset Layout");
    await editor.menu("Window", "History");
    await editor
      .panel("History")
      .locator(".scroll")
      .evaluate((list) => list.scrollTo(0, 0));
    await editor.panel("History").getByRole("button", { name: "Start", exact: true }).click();
    await editor.menu("File", "Save All");
    await expect.poll(ownFiles).toEqual(start);
    await editor.menu("Window", "Reset Layout");
    // What is in view decides what is on the GPU, so counts are taken with an empty scene in the same canvas.
    await showScene("blank");
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners: listeners } = await devtools.send("Memory.getDOMCounters");
    const megabytes = (await devtools.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
    return { nodes, listeners, megabytes, ...(await page.evaluate(() => window.gpuObjects())) };
  };

  await actUntil(ACTIONS / 2);
  const half = await undoAll();
  await showScene("main");
  await actUntil(ACTIONS);
  const end = await undoAll();
  for (const [what, count] of Object.entries(end)) {
    expect.soft(count - (half[what] ?? 0), `Growth in ${what}`).toBeLessThanOrEqual(SLACK[what] ?? SLACK.gpu);
  }
});
