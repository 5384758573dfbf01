import { startBackend } from "../../test-support/projects.mjs";
import { median } from "../support/statistics.mjs";
import { measureCommand, measureNode } from "../support/usage.mjs";

const ROUNDS = 5;

function milliseconds(measure) {
  return median(Array.from({ length: ROUNDS }, () => measure().seconds * 1000));
}

/** From starting the command until the start screen shows, and the code that the page has fetched by then. */
async function openStartScreen(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const start = performance.now();
  const { address, backend } = await startBackend();
  try {
    await page.goto(address);
    await page.waitForFunction(() => document.querySelector('[aria-label="Open a project"]'));
    const time = performance.now() - start;
    const bytes = await page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .reduce((sum, { name, decodedBodySize }) => sum + (name.endsWith(".js") ? decodedBodySize : 0), 0),
    );
    return { time, bytes };
  } finally {
    backend.kill();
    await page.close();
  }
}

export default async function startUp({ browser }) {
  const node = milliseconds(() => measureNode("--eval", ""));
  const help = milliseconds(() => measureCommand("--help"));
  const openings = [];
  for (let round = 0; round < ROUNDS; round++) openings.push(await openStartScreen(browser));
  return [
    {
      work: "diorama --help, processor time",
      unit: "ms",
      diorama: help,
      peers: { "Bare Node": node },
      limit: 2 * node,
    },
    {
      work: "From the command to the start screen",
      unit: "ms",
      diorama: median(openings.map(({ time }) => time)),
      limit: 1000,
    },
    // three.js alone is more, so this fails as soon as the engine or the code editor comes along.
    { work: "Code that the start screen loads", unit: "KB", diorama: openings[0].bytes / 1000, limit: 400 },
  ];
}
