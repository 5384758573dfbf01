import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";
import { standInElectronZips } from "../../test-support/electron.mjs";
import {
  diorama,
  mainScene,
  makeProject,
  tempFolder,
  writeAssets,
  writeSettings,
} from "../../test-support/projects.mjs";

const exportTo = (project, target, out, ...more) =>
  diorama("export", project, "--target", target, "--out", out, "--json", ...more);
const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));
const scriptScene = mainScene({ a: { scripts: [{ source: { asset: "a.ts" } }] } });

test("the same project gives the same bytes wherever it lies, with no trace of that place or of the editor", () => {
  const project = makeProject({}, "starter");
  const copy = join(tempFolder(), "somewhere", "else");
  const [first, second] = [join(tempFolder(), "a.zip"), join(tempFolder(), "b.zip")];
  expect(exportTo(project, "zip", first).status).toBe(0);
  cpSync(project, copy, { recursive: true });
  rmSync(join(copy, "library"), { recursive: true });
  exportTo(copy, "zip", second);
  expect(readFileSync(second).equals(readFileSync(first))).toBe(true);

  const files = unzipSync(readFileSync(first));
  for (const name of Object.keys(files)) expect(name).toMatch(/^(index\.html|[\da-f]{24}\.(?!meta|map)\w+)$/);
  const text = Object.values(files).map((bytes) => Buffer.from(bytes).toString());
  for (const trace of [project, root, "sourceMappingURL", "postMessage", "Rapier", "AudioContext"]) {
    expect(text.join("").includes(trace), trace).toBe(false);
  }
  const [, code] = Object.entries(files).find(([name]) => name.endsWith(".js"));
  expect(gzipSync(code, { level: 9 }).length).toBeLessThanOrEqual(173_000);
});

test("the report gives each part's size and reason, and what nothing reaches stays out", () => {
  const project = makeProject({
    ...scriptScene,
    "a.ts": `import { Script, spawn } from "diorama";
      export default class A extends Script() { start() { spawn(this, "foes/" + this.game.tick + ".prefab"); } }`,
    "foes/1.prefab": { version: 1, entities: { foe: {} } },
    "notes/listed.txt": "listed",
    "unused.txt": "unused",
  });
  writeSettings(project, { include: ["notes"] });
  const { parts } = exportTo(project, "web", tempFolder()).json;
  const reasons = Object.fromEntries(parts.map(({ name, reason }) => [name, reason]));
  expect(reasons).toMatchObject({
    "scenes/main.scene": "The first scene",
    "a.ts": "Used by scenes/main.scene",
    "foes/1.prefab": "a.ts may load it",
    "notes/listed.txt": 'Listed under "include"',
    three: expect.stringContaining("diorama/render"),
  });
  expect(Object.keys(reasons)).not.toContain("unused.txt");
  expect(Object.keys(reasons)).not.toContain("diorama/tilemap");
  expect(parts.every(({ bytes }) => bytes > 0)).toBe(true);
});

test("a failed export leaves the previous one whole, and a new one removes only its own old files", () => {
  const script = (text) => ({
    "a.ts": `import { Script } from "diorama";\nexport default class A extends Script() {}\n${text}`,
  });
  const project = makeProject({ ...scriptScene, ...script("") });
  const out = tempFolder();
  exportTo(project, "web", out);
  writeFileSync(join(out, `${"a".repeat(24)}.js`), "mine");
  const before = contentsOf(out);

  writeAssets(project, script('import "./gone.ts";'));
  const failed = exportTo(project, "web", out);
  expect(failed).toMatchObject({ status: 1, json: { problems: [{ path: "a.ts", line: 3 }] } });
  expect(contentsOf(out)).toEqual(before);

  writeAssets(project, script('console.log("new");'));
  exportTo(project, "web", out);
  const scripts = Object.entries(contentsOf(out)).filter(([name]) => name.endsWith(".js"));
  expect(scripts.map(([, text]) => text === "mine" || text.includes('console.log("new")'))).toEqual([true, true]);
});

test.each(["html", "zip", "web", "desktop"])("%s never replaces a file that it did not make", (target) => {
  const folder = tempFolder();
  const file = join(folder, "index.html");
  writeFileSync(file, "mine");
  const { status, json } = exportTo(makeProject(), target, ["html", "zip"].includes(target) ? file : folder);
  expect([status, json.problems[0].message]).toEqual([1, expect.stringContaining("was not made by Diorama")]);
  expect(contentsOf(folder)).toEqual({ "index.html": "mine" });
});

describe("a desktop app", () => {
  const zips = standInElectronZips();
  const project = makeProject({ "icon.png": readFileSync(join(root, "assets", "icons", "icon.png")) });
  writeSettings(project, { title: "Moon: Base", icon: { asset: "icon.png" } });
  const exportFor = (system, out) => exportTo(project, "desktop", out, "--system", system, "--electron-zips", zips);

  test("for Linux has the game's name, and keeps what the user adds beside it", () => {
    const out = join(tempFolder(), "app");
    expect(exportFor("linux", out).json).toMatchObject({ file: join(out, "Moon Base"), problems: [] });
    expect(existsSync(join(out, "Moon Base"))).toBe(true);
    expect(readFileSync(join(out, "resources/app/game/index.html"), "utf8")).toContain("<title>Moon: Base</title>");
    mkdirSync(join(out, "extras"));
    writeFileSync(join(out, "extras", "manual.txt"), "mine");
    expect(exportFor("linux", out).status).toBe(0);
    expect(readFileSync(join(out, "extras", "manual.txt"), "utf8")).toBe("mine");

    const failed = exportTo(project, "desktop", out, "--electron-zips", tempFolder());
    expect(failed.json.problems[0].message).toMatch(/^Packaging with Electron .* does not exist/);
    expect(existsSync(join(out, "Moon Base"))).toBe(true);
    expect(readdirSync(join(out, ".."))).toEqual(["app"]);
  });

  test("for Windows and macOS has the game's name and icon", () => {
    const [windows, mac] = [tempFolder(), tempFolder()];
    expect([exportFor("windows", windows).json.problems, exportFor("macos", mac).json.problems]).toEqual([[], []]);
    const program = readFileSync(join(windows, "Moon Base.exe"));
    expect([program.includes(Buffer.from("Moon Base", "utf16le")), program.includes("\x89PNG", 0, "latin1")]).toEqual([
      true,
      true,
    ]);
    const contents = join(mac, "Moon Base.app", "Contents");
    expect(readFileSync(join(contents, "Info.plist"), "utf8")).toContain("<string>Moon Base</string>");
    const icon = readFileSync(join(contents, "Resources", "electron.icns"));
    expect([icon.toString("latin1", 0, 4), icon.readUInt32BE(4)]).toEqual(["icns", icon.length]);
  });
});
