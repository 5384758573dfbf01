import { cpSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { diorama, hasSamples, makeProject, SAMPLES } from "../../../test-support/projects.mjs";
import { Project } from "../../project/project.ts";
import { Library } from "../library.ts";

const KINDS = { image: "image", audio: "sound", spritesheet: "sheet", font: "font" };

async function importAll(folder) {
  const library = new Library(await Project.open(folder));
  await library.refresh();
  return new Map(library.files.map((file) => [file.path, file]));
}

describe.skipIf(!hasSamples)("the sample images, sheets, sounds and fonts", () => {
  const expected = hasSamples ? JSON.parse(readFileSync(join(SAMPLES, "expected.json"), "utf8")) : {};
  const samples = Object.entries(expected).filter(([, { type }]) => type in KINDS);

  test("import with the expected facts", async () => {
    const folder = makeProject();
    for (const [path] of samples) cpSync(join(SAMPLES, path), join(folder, "assets", path));
    const files = await importAll(folder);
    for (const [path, { role, type, formatTag, image, ...facts }] of samples) {
      expect(files.get(path), path).toMatchObject({ kind: KINDS[type], status: "imported", problems: [], info: facts });
      if (image) expect(basename(files.get(path).info.image)).toBe(image);
    }
    expect(files.get("images/aseprite/beetle.json").assets[0].data.frames[0].duration).toBeGreaterThan(0);
  });

  test("import with no warning from the KTX2 transcoder", () => {
    const { stderr } = diorama(
      "import",
      makeProject({ "a.ktx2": readFileSync(join(SAMPLES, "images/2d_etc1s.ktx2")) }),
    );
    expect(stderr).not.toContain("Warning");
  });

  test("fail with a cause when cut in half", async () => {
    const byFormat = new Map(samples.map(([path]) => [extname(path), path]));
    const halves = [...byFormat].map(([format, path]) => {
      const bytes = readFileSync(join(SAMPLES, path));
      return [`half${format}`, bytes.subarray(0, bytes.length >> 1)];
    });
    const files = await importAll(makeProject(Object.fromEntries(halves)));
    expect(halves.map(([path]) => `${path} ${files.get(path).status}`)).toEqual(
      halves.map(([path]) => `${path} failed`),
    );
  });
});

test("a WOFF2 font, text and JSON import", async () => {
  const font = readFileSync("node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2");
  const files = await importAll(makeProject({ "a.woff2": font, "a.txt": "\ufeffa\r\nb", "a.json": { asset: "none" } }));
  expect(files.get("a.woff2").info.family).toBe("Inter");
  expect(files.get("a.txt").assets[0].data).toEqual({ value: "a\nb" });
  expect(files.get("a.json").assets[0]).toMatchObject({ data: { value: { asset: "none" } }, uses: [] });
});

test("a TGA imports, and a grid and a maximum size apply", async () => {
  const tga = Buffer.concat([
    Buffer.from([0, 0, 2, ...Array(9).fill(0), 64, 0, 32, 0, 24, 0]),
    Buffer.alloc(64 * 32 * 3, 9),
  ]);
  const settings = { maxSize: 16, sheet: "grid", cell: [16, 16] };
  const folder = makeProject({ "a.tga": tga, "a.tga.meta": { version: 1, id: "a", settings } });
  const { info, assets } = (await importAll(folder)).get("a.tga");
  expect(info).toEqual({ width: 64, height: 32, frames: 8 });
  expect(readFileSync(join(folder, "library/files", assets[0].file)).readUInt32BE(16)).toBe(16);
});
