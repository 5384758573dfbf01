import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Transformer } from "@napi-rs/image";
import { png } from "../../test-support/images.mjs";
import { diorama, makeProject, startBackend, tempFolder } from "../../test-support/projects.mjs";
import { ring } from "../support/ring.mjs";
import { median } from "../support/statistics.mjs";

const [IMAGES, MODELS] = [800, 200];

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The least that any importer does, file by file: read, hash, make a thumbnail, and write. */
async function floor(project, paths) {
  const out = tempFolder();
  for (const path of paths) {
    const bytes = await readFile(join(project, "assets", path));
    const file = join(out, createHash("sha256").update(bytes).digest("hex"));
    if (path.endsWith(".png")) await writeFile(`${file}.png`, await new Transformer(bytes).resize(64, 64).png());
    await writeFile(file, bytes);
    await writeFile(`${file}.meta`, JSON.stringify({ path }));
  }
}

/** From starting the command until the scene's entities and a folder's thumbnails are on screen. */
async function reopen(browser, project) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  let editor;
  const time = await seconds(async () => {
    editor = await startBackend(project);
    await page.goto(editor.address);
    await page.waitForFunction(
      () =>
        document.querySelector('[data-panel="hierarchy"] [role="treeitem"]') &&
        document.querySelector(".asset-tile img"),
    );
  });
  editor.backend.kill();
  await page.close();
  return time;
}

export default async function importing({ browser }) {
  const files = {};
  for (let at = 0; at < IMAGES; at++) files[`${at}.png`] = png(at, 256);
  for (let at = 0; at < MODELS; at++) files[`models/${at}.glb`] = await ring(at);
  const project = makeProject(files);
  const least = await seconds(() => floor(project, Object.keys(files)));
  const countOf = (wanted) =>
    diorama("import", project, "--json").json.assets.filter(({ status }) => status === wanted).length;
  const first = await seconds(() => {
    if (countOf("imported") < IMAGES + MODELS) throw new Error("Some files were not imported.");
  });
  const index = await readFile(join(project, "library", "index"));
  const again = [];
  for (let round = 0; round < 3; round++) again.push(await reopen(browser, project));
  if (!index.equals(await readFile(join(project, "library", "index")))) throw new Error("Opening it imported again.");
  return [
    {
      work: "First import of 800 PNGs and 200 GLBs",
      unit: "s",
      diorama: first,
      peers: { Floor: least },
      limit: 2 * least,
    },
    { work: "Opening that project again, until usable", unit: "s", diorama: median(again), limit: 2 },
  ];
}
