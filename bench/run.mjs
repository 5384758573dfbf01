// `npm run bench` runs every row in rows/, `npm run bench -- NAME` one, and `--json` prints the figures as JSON.
//
// A row's default export takes `{ browser }` and returns a list of results:
//   { work, unit, diorama, peers: { name: value }, ratio }   `ratio` is the target: the best peer's value over ours
//   { work, unit, diorama, peers?, limit }                   `limit` is the most that ours may be

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installBrowser, launchOptions } from "../scripts/browser.mjs";
import { installPackages, root, run } from "../scripts/shell.mjs";

const folder = join(root, "bench");
const known = readdirSync(join(folder, "rows")).map((file) => file.replace(/\.mjs$/, ""));
const wanted = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
if (!wanted.every((name) => known.includes(name))) {
  console.error(`The rows are: ${known.join(", ")}.`);
  process.exit(2);
}

installPackages();
installPackages(folder);
installBrowser();
run("node scripts/build.mjs");

function judge(result) {
  const peers = Object.values(result.peers ?? {});
  const measuredRatio = peers.length > 0 ? Math.min(...peers) / result.diorama : undefined;
  const isMet = result.ratio ? measuredRatio >= result.ratio : result.diorama <= (result.limit ?? Infinity);
  return { ...result, measuredRatio, isMet };
}

function describe({ work, unit, diorama, peers = {}, ratio, limit, measuredRatio, isMet }) {
  const short = (value) => Number(value.toPrecision(3));
  const figures = Object.entries({ Diorama: diorama, ...peers }).map(([name, value]) => `${name} ${short(value)}`);
  const target = ratio ? `${ratio}×` : limit !== undefined && `${short(limit)} ${unit}`;
  const verdict = [
    measuredRatio && `${short(measuredRatio)}×`,
    target && `target ${target}: ${isMet ? "met" : "MISSED"}`,
  ];
  return `${work} (${unit})\n  ${[figures.join(", "), ...verdict].filter(Boolean).join("; ")}`;
}

/** Whoever went first would otherwise pay for starting the browser and its graphics driver. */
async function warmUp(browser) {
  const page = await browser.newPage();
  await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    const program = gl.createProgram();
    for (const [type, output] of [
      [gl.VERTEX_SHADER, "gl_Position"],
      [gl.FRAGMENT_SHADER, "gl_FragColor"],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, `void main() { ${output} = vec4(1); }`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
  await page.waitForTimeout(1000);
  await page.close();
}

const { chromium } = await import("@playwright/test");
const results = [];
for (const name of wanted.length > 0 ? wanted : known) {
  const browser = await chromium.launch(launchOptions());
  await warmUp(browser);
  const row = (await import(`./rows/${name}.mjs`)).default;
  const measured = await row({ browser }).catch((error) => {
    console.error(`The row ${name} failed:`, error);
    process.exitCode = 1;
    return [];
  });
  for (const result of measured.map(judge)) {
    results.push({ row: name, ...result });
    console[process.argv.includes("--json") ? "error" : "log"](describe(result));
  }
  await browser.close();
}
if (process.argv.includes("--json")) console.log(JSON.stringify(results, null, 2));
