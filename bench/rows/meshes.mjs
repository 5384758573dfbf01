import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { exportSite, peerSite, withSite } from "../support/pages.mjs";
import { ring } from "../support/ring.mjs";
import { median } from "../support/statistics.mjs";

const COUNT = 200;
const TRIANGLES = 5120;
const ROUNDS = 7;

export default async function meshes({ browser }) {
  const models = await Promise.all(
    Array.from({ length: COUNT }, async (_, index) => [`${index}.glb`, await ring(index)]),
  );
  const entities = Object.fromEntries(models.map(([asset]) => [asset, { prefab: { asset } }]));
  const exported = exportSite(makeProject({ ...mainScene(entities), ...Object.fromEntries(models) }));
  const entries = await withSite(browser, exported, "", (page) =>
    page.evaluate(() => diorama.game.resources.catalog.entries.filter(({ kind, file }) => kind === "mesh" && file)),
  );
  const site = await peerSite("meshes.mjs");
  for (const [name, bytes] of models) writeFileSync(join(site, name), bytes);
  for (const { file } of entries) cpSync(join(exported, file), join(site, file));
  writeFileSync(join(site, "meshes.json"), JSON.stringify(entries));

  const times = await withSite(browser, site, "", async (page) => {
    const all = { Diorama: [], GLTFLoader: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, list] of Object.entries(all)) {
        const { triangles, ms } = await page.evaluate((name) => bench.load(name), name);
        if (triangles !== COUNT * TRIANGLES) throw new Error(`${name} loaded ${triangles} triangles.`);
        list.push(ms);
      }
    }
    return all;
  });
  const peers = { GLTFLoader: median(times.GLTFLoader) };
  return [
    { work: "Loading 200 meshes of 5,120 triangles", unit: "ms", diorama: median(times.Diorama), peers, ratio: 5 },
  ];
}
