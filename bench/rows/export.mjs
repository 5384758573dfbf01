import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/shell.mjs";
import { diorama, makeProject } from "../../test-support/projects.mjs";
import { exportSite, peerSite } from "../support/pages.mjs";
import { median } from "../support/statistics.mjs";

function codeKilobytes(site) {
  const name = readdirSync(site).find((file) => file.endsWith(".js"));
  return gzipSync(readFileSync(join(site, name)), { level: 9 }).length / 1000;
}

function timeExport(template) {
  const project = makeProject({}, template);
  diorama("import", project);
  const times = [1, 2, 3].map(() => {
    const start = performance.now();
    exportSite(project);
    return performance.now() - start;
  });
  return { work: `Web export of ${template}, warm, by the command`, unit: "ms", diorama: median(times), limit: 2000 };
}

export default async function exports() {
  const size = {
    work: "Gzipped code of a lit 3D scene with a script",
    unit: "KB",
    diorama: codeKilobytes(exportSite(makeProject({}, "starter"))),
    peers: {
      "three.js alone": codeKilobytes(await peerSite("boxes-three.mjs")),
      PlayCanvas: codeKilobytes(await peerSite("boxes-playcanvas.mjs")),
    },
    limit: 173,
  };
  return [size, ...readdirSync(join(root, "assets", "templates")).map(timeExport)];
}
