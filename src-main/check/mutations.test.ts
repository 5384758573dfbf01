import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { expect, test } from "vitest";
import { formatProblem, isError, toProblem } from "../../engine/core/problem.ts";
import { parseReplay } from "../../engine/replay/replay.ts";
import { addEntities, loadScene } from "../../engine/scene/load.ts";
import { makeGame } from "../../test-support/games.mjs";
import { mutateText, mutateValue } from "../../test-support/mutations.mjs";
import { ownFilesOf } from "../../test-support/own-formats.mjs";
import { makeProject, writeAssets } from "../../test-support/projects.mjs";
import { countOf, draws } from "../../test-support/strain.mjs";
import { planBuild } from "../build/plan.ts";
import { catalogOf } from "../library/catalog.ts";
import { Library } from "../library/library.ts";
import { TEMPLATES } from "../project/create.ts";
import { Project } from "../project/project.ts";
import { checkProject } from "./check.ts";

/** Of each format in each template. */
const MUTANTS = countOf(4, 150);
/** How JavaScript words a fault in Diorama's own code, as opposed to one that it found in the file. */
const CRASH =
  /Cannot (read|set|convert|destructure|use 'in'|create prop|assign)|is not (a function|iterable|defined)|call stack|Invalid (array|typed|string|count)|allocation failed|out of bounds|\[object Object]/;
const crashesIn = (problems) => problems.map(formatProblem).filter((text) => CRASH.test(text));
const isGlsl = (path) => /\.(vert|frag|glsl)$/.test(path);

/** Plays a few ticks with an asset, whatever was said of it, as the Scene view must. Scripts are left out. */
async function play(library, catalog, { path, kind }) {
  const readFile = async (name) => (await library.cache.readPayload(name)).buffer;
  const game = makeGame({ catalog, readFile });
  const ref = { asset: path };
  const users = {
    prefab: { a: { prefab: ref } },
    clip: { a: { components: { animator: { clip: ref } } }, b: { name: "Child", parent: "a" } },
    fighter: {
      a: { components: { fighter: { fighter: ref } } },
      b: { components: { fighter: { fighter: ref, player: 2 } } },
      c: { components: { match: {} } },
    },
  };
  try {
    if (kind === "scene") await loadScene(game, ref);
    if (users[kind]) addEntities(game, Object.entries(users[kind]));
    const events = kind === "replay" ? parseReplay(path, await library.project.readText(path)).events : [];
    game.outside.play(events, 1000);
    await game.stepTo(kind === "replay" ? 1000 : 3);
  } catch (error) {
    game.reported.push({ ...toProblem(error, path), message: error.stack?.slice(0, 400) });
  }
  game.dispose();
  return game.reported.map((problem) => ({
    ...problem,
    path,
    message: problem.stack?.slice(0, 400) ?? problem.message,
  }));
}

test.each(TEMPLATES.map(({ name }) => name))(
  "no mutation of a file of the %s template hangs or crashes",
  async (template) => {
    const draw = draws();
    const mutate = (path, text) => (isGlsl(path) || draw.below(5) === 0 ? mutateText : mutateValue)(text, draw);
    const originals = ownFilesOf(template);
    const folder = makeProject(originals, template);
    const library = new Library(await Project.open(folder));
    await library.refresh();
    const withSettings = library.files.filter(({ settings }) => Object.keys(settings).length > 0);

    const mutants = {};
    for (const extension of new Set(Object.keys(originals).map(extname))) {
      for (let count = 0; count < MUTANTS; count++) {
        const source = draw.pick(Object.keys(originals).filter((path) => path.endsWith(extension)));
        const path = source.replace(/\.\w+$/, `-mutant${count}$&`);
        mutants[path] = mutate(path, originals[source]);
        if (extension === ".frag") mutants[`${path}.program`] = { fragment: [{ asset: path }] };
      }
    }
    for (let count = 0; count < MUTANTS; count++) {
      const source = draw.pick(withSettings.length > 0 ? withSettings : library.files);
      const path = source.path.replace(/\.\w+$/, `-meta${count}$&`);
      mutants[path] = await library.project.read(source.path);
      mutants[`${path}.meta`] = mutate(
        ".meta",
        JSON.stringify({ version: 1, id: `id${count}`, path, settings: source.settings }),
      );
    }
    writeAssets(folder, mutants);
    await library.refresh();
    const problems = await checkProject(library);
    const catalog = catalogOf(library.files);
    for (const file of library.files) {
      if (file.status === "failed") expect(file.problems.find(isError).path, file.path).not.toBe("");
      if (file.path in mutants) problems.push(...(await play(library, catalog, file)));
    }

    const settingsFile = join(folder, "diorama.json");
    const settings = readFileSync(settingsFile, "utf8");
    for (let count = 0; count < Math.min(MUTANTS, 30); count++) {
      writeFileSync(settingsFile, mutate(".json", settings));
      problems.push(
        ...(await planBuild(library).then(
          (plan) => plan.problems,
          (error) => [toProblem(error, "diorama.json")],
        )),
      );
    }
    expect(crashesIn(problems)).toEqual([]);
  },
  1_800_000,
);
