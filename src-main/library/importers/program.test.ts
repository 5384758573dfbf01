import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  diorama,
  exportHtml,
  mainScene,
  makeProject,
  tempFolder,
  writeAssets,
} from "../../../test-support/projects.mjs";

const files = (tone) => ({
  "tone.glsl": `struct Fog { float density; };\nuniform Fog fog; uniform float steps[2]; // @default(1)\n${tone}`,
  "a.frag": '#include "tone.glsl"\nout vec4 color; void main() { color = vec4(tone()); }',
  "a.program": { version: 1, fragment: [{ asset: "a.frag" }] },
  "a.material": { version: 1, program: { asset: "a.program" } },
  ...mainScene({ thing: { components: { mesh: {}, material: { material: { asset: "a.material" } } } } }),
});
const tone = (number) => `float tone() { return ${number}; }`;

test("the library keeps a program linked, and links it again when that is stale or damaged", () => {
  const project = makeProject(files(tone(0.12345)));
  const imported = () => diorama("import", project, "--json").json.assets.find(({ path }) => path === "a.program");
  expect(imported().info.uniforms).toEqual([
    { name: "fog.density", type: "float", default: 0 },
    { name: "steps", type: "float", length: 2, default: [1, 1] },
  ]);
  expect(imported().status).toBe("cached");
  writeAssets(project, { "tone.glsl": files(tone(0.54321))["tone.glsl"] });
  expect(imported().status).toBe("imported");

  const stored = readdirSync(join(project, "library"), { recursive: true })
    .map((name) => join(project, "library", name))
    .filter((file) => statSync(file).isFile() && readFileSync(file, "utf8").includes("userMain"));
  expect(stored).not.toEqual([]);
  for (const file of stored) writeFileSync(file, readFileSync(file, "utf8").replaceAll("0.54321", "0.99999"));
  expect(readFileSync(exportHtml(project), "utf8")).toContain("return 0.54321");
});

test("check names each fault once, in programs and in lone files, and a broken program fails an export", () => {
  const project = makeProject({
    ...files(tone("1.0 +")),
    "b.glsl": '\n#include "b.glsl"',
    "c.vert": '#include "none.glsl"',
  });
  const { status, json } = diorama("check", project, "--json");
  expect([status, ...json.problems.map(({ path, line }) => `${path}:${line}`)]).toEqual([
    1,
    "b.glsl:2",
    "c.vert:1",
    "tone.glsl:3",
  ]);
  const out = join(tempFolder(), "game.html");
  expect(diorama("export", project, "--target", "html", "--out", out).stderr).toContain("tone.glsl:3");
  expect(existsSync(out)).toBe(false);
});
