// Diorama's own formats and GLSL, as people save, type and paste them.

import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { expect, test } from "vitest";
import { toProblem } from "../../engine/core/problem.ts";
import { parseReplay } from "../../engine/replay/replay.ts";
import { ownFilesOf } from "../../test-support/own-formats.mjs";
import { makeProject } from "../../test-support/projects.mjs";
import { planBuild } from "../build/plan.ts";
import { Library } from "../library/library.ts";
import { decodeText } from "../project/files.ts";
import { Project } from "../project/project.ts";

const ALIKE = {
  "a byte-order mark and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "CR alone": (text) => text.replaceAll("\n", "\r"),
  "tabs and trailing spaces": (text) => text.replace(/^ +/gm, "\t").replaceAll("\n", " \n"),
  "no last line end": (text) => text.trimEnd(),
};
const REFUSED = {
  "UTF-16": [(text) => Buffer.from(`\ufeff${text}`, "utf16le"), /not UTF-16/],
  "no-break spaces": [(text) => text.replace(/^ +/gm, "\u00a0"), /special space/],
  "a code fence": [(text) => `\`\`\`\n${text}\n\`\`\``, /code fence/],
  "conflict markers": [(text) => `<<<<<<< ours\n${text}\n=======\n>>>>>>> theirs\n`, /Merge conflict/],
};
const REFUSED_JSON = {
  "a last comma": [(text) => text.replace(/\s*}\s*$/, ",\n}"), /comma after the last/],
  "a comment": [(text) => `// Mine\n${text}`, /comments/],
  "curly quotes": [(text) => text.replace(/"(\w+)"/, "“$1”"), /straight double quotes/],
  NaN: [(text) => text.replace("{", '{ "a": NaN,'), /NaN is not a number/],
  "a name twice": [(text) => text.replace("{", '{ "a": 1, "a" : 2,'), /"a" is here twice/],
};

const own = { ...ownFilesOf("fighter"), ...ownFilesOf("dash"), ...ownFilesOf("shaders") };
const SAMPLES = [...new Map(Object.entries(own).map(([path, text]) => [extname(path), text]))];

async function open(files) {
  const folder = makeProject(files, "shaders");
  const library = new Library(await Project.open(folder));
  await library.refresh();
  return { folder, library };
}

async function expectEveryForm(file, path, resultOf) {
  const text = readFileSync(file, "utf8");
  const saved = (content) => {
    writeFileSync(file, content);
    return resultOf();
  };
  const clean = await resultOf();
  for (const [name, change] of Object.entries(ALIKE)) expect(await saved(change(text)), name).toEqual(clean);
  for (const [name, [change, cause]] of Object.entries({ ...REFUSED, ...(text[0] === "{" && REFUSED_JSON) })) {
    const { problems } = await saved(change(text));
    expect(problems[0], name).toMatchObject({ severity: "error", path, message: expect.stringMatching(cause) });
  }
}

test.each([...SAMPLES, [".txt.meta", '{\n  "version": 1,\n  "id": "a",\n  "path": "a.txt",\n  "settings": {}\n}\n']])(
  "a %s file gives the clean file's result, or the cause",
  async (extension, text) => {
    const path = `a${extension}`;
    const stage = { ".vert": "vertex", ".frag": "fragment" }[extension];
    const program = stage && { "b.program": { fragment: [{ asset: "shaders/lit.frag" }], [stage]: [{ asset: path }] } };
    const { folder, library } = await open({ "a.txt": "a", [path]: text, ...program });
    const fileAt = (wanted) => library.files.find((file) => file.path === wanted);
    await expectEveryForm(join(folder, "assets", path), path, async () => {
      await library.refresh();
      const { id, problems, assets } = fileAt(path.replace(".meta", ""));
      const messages = problems.map(({ line: _line, ...problem }) => problem);
      if (stage) return { problems: messages, uniforms: fileAt("b.program").info?.uniforms };
      if (extension !== ".replay" || problems.length > 0) return { id, problems: messages, assets };
      return { problems, replay: parseReplay(path, decodeText(await library.cache.readPayload(assets[0].file))) };
    });
  },
);

test("so do the project's settings", async () => {
  const { folder, library } = await open({});
  await expectEveryForm(join(folder, "diorama.json"), "../diorama.json", () =>
    planBuild(library).then(
      ({ manifest, problems }) => ({ settings: manifest.settings, problems }),
      (error) => ({ problems: [toProblem(error, "")] }),
    ),
  );
});

test("GLSL that would take for ever, or overflow the stack, is refused with the cause", async () => {
  const main = (body) => `out vec4 color;\nvoid main() { ${body} }`;
  const doubling = Array.from({ length: 22 }, (_, at) => `#define M${at + 1} M${at}+M${at}\n`).join("");
  const { library } = await open({
    "a/deep.frag": main("{".repeat(5000) + "}".repeat(5000)),
    "a/long.frag": `#define M0 1.0\n${doubling}${main("color = vec4(M22);")}`,
  });
  expect(library.files.slice(0, 2).map(({ problems }) => problems[0].message)).toEqual([
    expect.stringContaining("nested too deeply"),
    expect.stringContaining("macros expanded"),
  ]);
});
