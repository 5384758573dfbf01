import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";
import { diorama, tempFolder, writeAssets } from "../../test-support/projects.mjs";
import { referenceFiles } from "./generate.ts";
import { ENTRY_FILES } from "./pages.ts";

const read = (...parts) => readFileSync(join(...parts), "utf8");

test("docs/reference/ says what the engine has", () => {
  const stale = referenceFiles().filter(([file, text]) => !existsSync(file) || read(file) !== text);
  expect(
    stale.map(([file]) => basename(file)),
    "These pages are stale. Run `npm run format` to make them again",
  ).toEqual([]);
});

test("docs/command.md has every command and option", () => {
  const page = read(root, "docs", "command.md");
  const names = [...read(root, "src-main", "cli", "main.ts").matchAll(/\.command\("(\w+)|"(--[\w-]+)/g)];
  const wanted = names.map(([, command, option]) => option ?? `diorama ${command}`);
  expect(wanted.length).toBeGreaterThan(20);
  expect(wanted.filter((name) => !page.includes(name))).toEqual([]);
});

test("every ts example in the README and the manual compiles", () => {
  const folder = tempFolder();
  const manual = readdirSync(join(root, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
  let count = 0;
  for (const page of ["README.md", ...manual.map((name) => join("docs", name))]) {
    const text = read(root, page);
    for (const { 1: code, index } of text.matchAll(/^ *```ts\n(.*?)^ *```/gms)) {
      // Errors then give the page's own line. An example that begins with its file's name can be imported by others.
      const line = text.slice(0, index).split("\n").length;
      const file = join(folder, page, /^\/\/ ([\w./-]+\.ts)\n/.exec(code)?.[1] ?? `line-${line}.ts`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, "\n".repeat(line) + code);
      count++;
    }
  }
  const { target, lib, module, moduleResolution } = JSON.parse(read(root, "tsconfig.json")).compilerOptions;
  const paths = Object.fromEntries(ENTRY_FILES.map(([name, file]) => [name, [file]]));
  const checks = { strict: true, noEmit: true, skipLibCheck: true, allowImportingTsExtensions: true, types: [] };
  const compilerOptions = { target, lib, module, moduleResolution, moduleDetection: "force", paths, ...checks };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
  expect(count).toBeGreaterThan(10);
  expect([stdout, status]).toEqual(["", 0]);
});

test("a new project has AGENTS.md and schemas, which accept every template and refuse slips", () => {
  const project = join(tempFolder(), "game");
  expect(diorama("new", project, "--template", "empty").status).toBe(0);
  expect(read(project, "AGENTS.md")).toContain("diorama mcp");
  const ajv = new Ajv({ allowUnionTypes: true, validateFormats: false });
  const validators = () =>
    JSON.parse(read(project, ".vscode", "settings.json"))["json.schemas"].map(({ fileMatch: [pattern], url }) => ({
      ending: pattern.replace("*", ""),
      schema: JSON.parse(read(project, url)),
    }));
  let schemas = validators();
  const faultsOf = (path, json) => {
    const { schema } = schemas.find(({ ending }) => path.endsWith(ending));
    return ajv.validate(schema, json) ? [] : [`${path}: ${ajv.errorsText()}`];
  };
  const templates = join(root, "assets", "templates");
  const files = readdirSync(templates, { recursive: true }).filter((path) =>
    schemas.some(({ ending }) => path.endsWith(ending)),
  );
  expect(files.length).toBeGreaterThan(50);
  expect(files.flatMap((path) => faultsOf(path, JSON.parse(read(templates, path))))).toEqual([]);

  const isRefused = (components) => faultsOf("a.scene", { entities: { a: { components } } }).length > 0;
  expect(
    [
      { light: { colour: "#fff" } },
      { transform: { scale: [1] } },
      { rules: { on: [{ type: "enter", do: [{ type: "explode" }] }] } },
    ].map(isRefused),
  ).toEqual([true, true, true]);
  expect(isRefused({ spin: { speed: "fast" }, rules: { on: [{ type: "enter", do: [{ type: "destroy" }] }] } })).toBe(
    false,
  );
  writeAssets(project, {
    "spin.component.ts":
      'import { defineComponent, field } from "diorama";\nexport default defineComponent("spin", { speed: field.number() });',
  });
  expect(diorama("schemas", project).status).toBe(0);
  schemas = validators();
  expect(isRefused({ spin: { speed: "fast" } })).toBe(true);
});
