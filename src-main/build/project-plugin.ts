// How esbuild treats a project's own code: where its imports may lead, and which `Math` it gets.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { type Loader, type Message, type Plugin, transform } from "esbuild";
import * as maths from "../../engine/core/math.ts";
import { decodeText, isInside } from "../project/files.ts";
import { ENGINE_FOLDER } from "../project/installation.ts";
import type { Overlay } from "../project/overlay.ts";
import type { Project } from "../project/project.ts";
import { exposeNothing, exposeVariables } from "./expose-variables.ts";

/** What project code may import by name, and the file under `engine/` that each means. */
export const ENTRY_POINTS: Record<string, string> = {
  diorama: "index.ts",
  "diorama/fighting": "fighting/index.ts",
  "diorama/testing": "testing/index.ts",
};

/** The module that esbuild injects wherever one of the renamed `Math` members is used. */
export const MATHS_MODULE = "diorama:maths";

const ownMaths = Object.entries(maths)
  .filter(([name, member]) => member !== Math[name as keyof Math])
  .map(([name]) => name);
const renames = Object.fromEntries([["Math", "__Math"], ...ownMaths.map((name) => [`Math.${name}`, `__Math_${name}`])]);
const nativeMembers = Object.keys(maths).filter((name) => !ownMaths.includes(name));
const mathsFile = '"./core/math.ts"';
const mathsModule = `export * as __Math from ${mathsFile};
export { ${ownMaths.map((name) => `${name} as __Math_${name}`)} } from ${mathsFile};`;

const LOADERS: Record<string, Loader> = { ".ts": "ts", ".mts": "ts", ".js": "js", ".mjs": "js", ".cjs": "js" };

async function withOwnMaths(source: string, file: string, format?: "esm"): Promise<string> {
  const { code } = await transform(source, {
    loader: LOADERS[extname(file)],
    sourcefile: file,
    format,
    sourcemap: "inline",
    define: {
      ...renames,
      ...Object.fromEntries(nativeMembers.map((name) => [`Math.${name}`, `globalThis.Math.${name}`])),
    },
    supported: { "exponent-operator": false },
  });
  // `**` becomes a helper that `define` does not reach. BigInt powers are exact, and stay native.
  return code.replace(
    /^var (__pow\d*) = Math\.pow;$/m,
    'var $1 = (a, b) => typeof a === "bigint" ? a ** b : __Math_pow(a, b);',
  );
}

/** The last result for each file, since a save changes one among hundreds. */
const forPlay = new Map<string, { source: string; contents: string }>();

async function withVariablesExposed(source: string, file: string, project: Project): Promise<string> {
  const known = forPlay.get(file);
  if (known?.source === source) return known.contents;
  const isOwn = isInside(project.assetsFolder, file);
  // As a module, so that a default export gets a name.
  const code = await withOwnMaths(source, file, isOwn && /\.m?ts$/.test(file) ? "esm" : undefined);
  const mapAt = code.lastIndexOf("//# sourceMappingURL");
  const expose = isOwn ? exposeVariables : exposeNothing;
  const contents = expose(code.slice(0, mapAt), assetPathOf(project, file)) + code.slice(mapAt);
  forPlay.set(file, { source, contents });
  return contents;
}

export function assetPathOf(project: Project, file: string): string {
  return relative(project.assetsFolder, file).split(sep).join("/");
}

export function projectPlugin(project: Project, overlay: Overlay, isPlay: boolean = false): Plugin {
  const isProjects = (file: string): boolean =>
    isAbsolute(file) && isInside(project.folder, file) && !isInside(ENGINE_FOLDER, file);
  const rewritten = new Map<string, string>();
  return {
    name: "project",
    setup(build) {
      build.onResolve({ filter: /^diorama:maths$/ }, ({ path }) => ({
        path,
        namespace: "diorama",
        sideEffects: false,
      }));
      build.onLoad({ filter: /./, namespace: "diorama" }, () => ({ contents: mathsModule, resolveDir: ENGINE_FOLDER }));

      // Only for imports in files, which spares a round trip for each script that the entry point lists.
      build.onResolve({ filter: /./, namespace: "file" }, async ({ path, pluginData, importer, kind, resolveDir }) => {
        if (pluginData?.isPlain) return undefined;
        if (isPlay && Object.hasOwn(ENTRY_POINTS, path)) return { path: ENTRY_POINTS[path], external: true };
        if (Object.hasOwn(ENTRY_POINTS, path))
          return { path: join(ENGINE_FOLDER, ENTRY_POINTS[path]), sideEffects: false };
        const isMaths = path.startsWith("@stdlib/") && isInside(ENGINE_FOLDER, importer);
        if (!isMaths && !isProjects(importer)) return undefined;
        // Asking esbuild costs a millisecond an import, which a save among hundreds of scripts would feel.
        const named = !isMaths && /^\.\.?\/.*\.ts$/.test(path) ? resolve(resolveDir, path) : "";
        const file = named && statSync(named, { throwIfNoEntry: false })?.isFile() ? realpathSync.native(named) : "";
        if (isProjects(file)) return { path: file };
        const found = await build.resolve(path, { importer, kind, resolveDir, pluginData: { isPlain: true } });
        // These packages do not say that they are free of side effects, so unused ones would stay in.
        if (isMaths) return { ...found, sideEffects: false };
        if (found.errors.length > 0 || isProjects(found.path)) return found;
        return { errors: [{ text: `"${path}" is outside the project. Scripts may import only what is inside it.` }] };
      });

      build.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
        if (!isProjects(path)) return undefined;
        const assetPath = assetPathOf(project, path);
        const source = overlay.has(assetPath) ? await overlay.read(assetPath) : readFileSync(path);
        try {
          const text = decodeText(source ?? new Uint8Array());
          const contents = await (isPlay ? withVariablesExposed(text, path, project) : withOwnMaths(text, path));
          rewritten.set(path, contents);
          return { contents, loader: "js" };
        } catch (error) {
          return {
            errors: (error as { errors?: Message[] }).errors ?? [{ text: `${assetPath}: ${error}` }],
          };
        }
      });

      // esbuild places its errors in the rewritten text.
      build.onEnd(({ errors }) => {
        for (const { location } of errors) {
          const map = location && rewritten.get(resolve(project.folder, location.file))?.split("base64,").at(-1);
          if (!map) continue;
          const { line } = originalPositionFor(new TraceMap(Buffer.from(map, "base64").toString()), location);
          location.line = line ?? location.line;
        }
      });
    },
  };
}
