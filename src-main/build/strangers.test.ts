// A project from someone else, with code wherever a tool might run it.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, diorama, mainScene, makeProject, startBackend, tempFolder } from "../../test-support/projects.mjs";
import { clientOf } from "../../test-support/strain.mjs";

function strangersProject() {
  const marks = tempFolder();
  // Making a folder leaves a mark without any import.
  const mark = (name) =>
    `globalThis.process?.getBuiltinModule("fs").mkdirSync(${JSON.stringify(join(marks, name))}, { recursive: true })`;
  const script = (name, fields = "") =>
    `import { field, Script } from "diorama";\nimport "helper";\n${mark(name)};\nexport default class extends Script({${fields}}) { static { ${mark("class")}; } }`;
  const project = makeProject({
    ...mainScene({ a: { scripts: [{ source: { asset: "used.ts" } }], components: { own: {} } } }),
    "used.ts": script("script"),
    "own.component.ts": `import { defineComponent } from "diorama";\n${mark("component")};\nexport default defineComponent("own", {});`,
    "option.ts": script(
      "unused",
      `a: field.number({ default: ${mark("option")} }), get b() { return ${mark("getter")}; }`,
    ),
    "reach.ts": script(
      "unused",
      `a: field.number({ default: "".constructor.constructor(${JSON.stringify(mark("constructor"))})() })`,
    ),
    "game.test.ts": `${mark("test")};`,
    "a.glsl": `#if ${mark("directive")}\n#endif\nuniform float a[${mark("size")}]; // @default(${mark("hint")})`,
  });
  const command = `node -e '${mark("command")}'`;
  const configs = ["vite.config.js", "esbuild.config.js", "babel.config.js", ".babelrc.js", "index.js", "plugin.js"];
  const files = {
    ...Object.fromEntries(configs.map((name) => [name, mark(name)])),
    "package.json": JSON.stringify({
      main: "index.js",
      scripts: { prepare: command, postinstall: command, build: command },
    }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { plugins: [{ name: "./plugin.js" }] } }),
    ".env": "NODE_OPTIONS=--require=./plugin.js",
    ...Object.fromEntries(
      ["helper", "diorama", "esbuild", "three"].map((name) => [`node_modules/${name}/index.js`, mark(name)]),
    ),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  return { project, marked: () => readdirSync(marks).sort() };
}

test("opening, importing, checking and exporting run none of its code, and run does", async () => {
  const { project, marked } = strangersProject();
  const inside = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: project, encoding: "utf8" });
  for (const command of ["import", "check"]) expect(inside(command, ".").stderr).toMatch(/option\.ts.*reach\.ts/s);
  for (const target of ["web", "html", "zip"]) {
    expect(inside("export", ".", "--target", target, "--out", join(tempFolder(), "game")).stderr).toBe("");
  }
  const { call, kill } = clientOf(await startBackend(project));
  await call("listAssets");
  await call("play");
  await call("exportGame", { target: "html", out: join(tempFolder(), "game.html") });
  await kill();
  expect(marked()).toEqual([]);

  expect(inside("run", ".", "--ticks", "1").status).toBe(0);
  expect(marked()).toEqual(["class", "component", "helper", "script"]);
});

test("its links lead no write to the user's other files", () => {
  const own = tempFolder();
  writeFileSync(join(own, "profile"), "mine");
  const project = makeProject({ "a.txt": "theirs" });
  mkdirSync(join(project, "library"));
  symlinkSync(join(own, "profile"), join(project, "library/index"));
  symlinkSync(own, join(project, "library/files"));
  symlinkSync(join(own, "new"), join(project, "assets/a.txt.meta"));
  diorama("check", project);
  expect([readdirSync(own), readFileSync(join(own, "profile"), "utf8")]).toEqual([["profile"], "mine"]);
  expect(existsSync(join(project, "library/index"))).toBe(true);
});

test("its scripts put none of the user's other files into an export", () => {
  const own = join(tempFolder(), "notes.json");
  writeFileSync(own, '"mine"');
  for (const name of [own, "../link.json"]) {
    const project = makeProject({
      ...mainScene({ a: { scripts: [{ source: { asset: "a.ts" } }] } }),
      "a.ts": `import { Script } from "diorama";\nimport notes from ${JSON.stringify(name)};\nconsole.log(notes);\nexport default class extends Script({}) {}`,
    });
    symlinkSync(own, join(project, "link.json"));
    const { stderr } = diorama("export", project, "--target", "html", "--out", join(tempFolder(), "a.html"));
    expect(stderr).toContain("is outside the project");
  }
});
