import { build } from "esbuild";
import { type Problem, toProblem } from "../../engine/core/problem.ts";
import type { problemsOnDriver } from "../../engine/render/driver-check.ts";
import type { LinkedProgram } from "../../engine/shader/link.ts";
import { ENGINE_FOLDER } from "../project/installation.ts";
import { withPage } from "./browser.ts";
import type { View } from "./workspace.ts";

const SECONDS = 60;

const ENTRY = `import { createGl } from "./render/create-gl.ts";
import { problemsOnDriver } from "./render/driver-check.ts";
const gl = createGl(document.createElement("canvas"));
window.compile = (data, path) => problemsOnDriver(gl, data, path);`;

/** What a graphics driver has against the project's programs, as the editor would show it. */
export async function compilePrograms({ files }: View): Promise<Problem[]> {
  const programs = files.flatMap(({ kind, status, path, assets }) =>
    kind === "program" && status !== "failed" ? [{ path, data: assets[0].data as LinkedProgram }] : [],
  );
  if (programs.length === 0) return [];
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: ENGINE_FOLDER },
    bundle: true,
    write: false,
    logLevel: "silent",
  });
  return withPage("", SECONDS, async (page, open) => {
    await open();
    await page.addScriptTag({ content: outputFiles[0].text });
    return page.evaluate(async (all) => {
      const compile: (data: LinkedProgram, path: string) => ReturnType<typeof problemsOnDriver> = Reflect.get(
        window,
        "compile",
      );
      return (await Promise.all(all.map(({ data, path }) => compile(data, path)))).flat();
    }, programs);
  }).catch((error) => {
    const message = `Shaders were parsed, but not compiled. ${toProblem(error, "").message}`;
    return [{ severity: "warning", path: "", message }];
  });
}
