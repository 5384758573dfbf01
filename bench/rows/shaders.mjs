import { mainScene, makeProject, startBackend } from "../../test-support/projects.mjs";
import { timeBareCompile, watchSceneView } from "../support/shader-page.mjs";
import { median } from "../support/statistics.mjs";

/** Each digit typed at the end of the first line flips the colour, and gives a constant that no cache has seen. */
const shader = (head, color) => `const int typed = 1
;
${head}
uniform float level; // @range(0, 1) @default(0)
out vec4 fragColor;
void main() { fragColor = vec4(float(typed % 2) * 0.5 + float(typed % 997) / 4000.0, level, (${color}).b, 1); }`;

const SHADERS = {
  plain: shader("", "vec3(0.5)"),
  lit: shader(
    "#include <diorama/surface>\n#include <diorama/pbr>\n#include <diorama/fog>",
    "applyFog(pbr(vPosition, surfaceNormal(), vec3(0.5), 0.0, 0.5, 1.0), vPosition)",
  ),
};

function projectWith(text) {
  const ball = { transform: { scale: [6, 6, 6] }, mesh: { mesh: { asset: "builtin/sphere" } } };
  return makeProject({
    "a.frag": text,
    "a.program": { version: 1, fragment: [{ asset: "a.frag" }] },
    "a.material": { version: 1, program: { asset: "a.program" } },
    ...mainScene({
      ball: { components: { ...ball, material: { material: { asset: "a.material" } } } },
      camera: { components: { transform: { position: [0, 0, 12] }, camera: {} } },
      sun: { components: { transform: { rotation: [-50, 30, 0] }, light: {} } },
    }),
  });
}

/** The editor in its default layout, with the Code panel and its preview beside the Scene view. */
async function measure(browser, text) {
  const { address, backend } = await startBackend(projectWith(text));
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    await page.addInitScript(watchSceneView);
    await page.goto(address);
    await page.getByRole("option", { name: "a.frag", exact: true }).dblclick();
    await page.locator(".view-lines").click();
    for (const key of ["ControlOrMeta+Home", "End"]) await page.keyboard.press(key);
    const settle = async () => {
      await page.getByText("Compiled").waitFor();
      await page.evaluate(() => window.watch.untilStill());
    };
    const change = async (act) => {
      await settle();
      await page.evaluate(() => window.watch.arm());
      await act();
      return page.evaluate(() => window.watch.changed);
    };
    const [keys, floors] = [[], []];
    for (const digit of "010101010") {
      const { ms, sources } = await change(() => page.keyboard.press(digit));
      keys.push(ms);
      await settle();
      floors.push(await page.evaluate(timeBareCompile, sources));
    }
    const { x, y, height } = await page.getByLabel("Level", { exact: true }).boundingBox();
    await page.mouse.move(x + 4, y + height / 2);
    await page.mouse.down();
    const drags = [];
    for (let step = 1; step <= 5; step++)
      drags.push(await change(() => page.mouse.move(x + 4 + step * 12, y + height / 2)));
    return { key: median(keys.slice(2)), floor: median(floors.slice(2)), drags };
  } finally {
    await page.close();
    backend.kill();
  }
}

export default async function shaders({ browser }) {
  const results = [];
  const drags = [];
  for (const [name, text] of Object.entries(SHADERS)) {
    const { key, floor, drags: own } = await measure(browser, text);
    const peers = { "compiling and drawing alone": floor };
    results.push({
      work: `Keystroke to changed pixels, ${name} shader`,
      unit: "ms",
      diorama: key,
      peers,
      limit: floor + 60,
    });
    drags.push(...own);
  }
  const most = (name) => Math.max(...drags.map((drag) => drag[name]));
  return [
    ...results,
    { work: "Uniform drag to changed pixels", unit: "frames", diorama: most("frames"), limit: 1 },
    { work: "Uniform drag", unit: "compiles", diorama: most("compiles"), limit: 0 },
  ];
}
