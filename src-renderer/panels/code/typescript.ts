// Gives Monaco's TypeScript service the engine's types, the project's packages and all of its scripts.

import * as monaco from "monaco-editor/editor";
import { getTypeScriptWorker, typescriptDefaults } from "monaco-editor/languages/features/typescript/register";
import type { Problem } from "../../../engine/core/problem.ts";
import { api } from "../../state/api.ts";
import { libraryChanged, useAssets } from "../../state/assets.ts";
import { documentChanged } from "../../state/documents.ts";
import { reportFailure, setProblems } from "../../state/messages.ts";
import { ENGINE_TYPES, modelOf, savedTexts, uriOf } from "./models.ts";

/** Typing should have paused before the whole project is checked. */
const CHECK_DELAY_MS = 600;

const isScript = (path: string): boolean => /\.[jt]s$/.test(path);

const hashes = new Map<string, string>();
let packages: Record<string, string> = {};
let checks = 0;

/** Type errors stop no build, so the Console lists them as warnings. */
async function checkProject(): Promise<void> {
  const turn = ++checks;
  await new Promise((resolve) => setTimeout(resolve, CHECK_DELAY_MS));
  if (turn !== checks) return;
  const uris = monaco.editor.getModels().flatMap(({ uri }) => (isScript(uri.path) ? uri : []));
  const worker = await (await getTypeScriptWorker())(...uris);
  const problems: Problem[] = [];
  for (const path of hashes.keys()) {
    const text = monaco.editor.getModel(uriOf(path))?.getValue() ?? savedTexts.get(path) ?? "";
    const diagnostics = await worker.getSemanticDiagnostics(uriOf(path).toString());
    if (turn !== checks) return;
    for (const { start, messageText } of diagnostics) {
      const message = typeof messageText === "string" ? messageText : messageText.messageText;
      problems.push({ severity: "warning", path, line: text.slice(0, start).split("\n").length, message });
    }
  }
  setProblems("types", problems);
}

async function readChangedScripts(): Promise<void> {
  const { files } = useAssets.getState();
  const changed = [...files.values()].filter(({ path, hash }) => isScript(path) && hashes.get(path) !== hash);
  const gone = [...hashes.keys()].filter((path) => !files.has(path));
  if (changed.length + gone.length === 0) return;
  const texts = await api.readScripts({ paths: changed.map(({ path }) => path) });
  for (const path of gone) {
    hashes.delete(path);
    savedTexts.delete(path);
    const model = monaco.editor.getModel(uriOf(path));
    if (!model?.isAttachedToEditor()) model?.dispose();
  }
  for (const [at, { path, hash }] of changed.entries()) {
    hashes.set(path, hash);
    savedTexts.set(path, texts[at]);
    if (monaco.editor.getModel(uriOf(path))) modelOf(path);
  }
  typescriptDefaults.setExtraLibs([
    ...[...savedTexts].map(([path, content]) => ({ filePath: uriOf(path).toString(), content })),
    ...Object.entries(packages).map(([path, content]) => ({ filePath: `file:///${path}`, content })),
    // The service would parse JSON as TypeScript.
    { filePath: "file:///json.d.ts", content: 'declare module "*.json";' },
  ]);
  void checkProject();
}

async function start(): Promise<void> {
  const types = await api.readTypes();
  packages = types.packages;
  savedTexts.set(ENGINE_TYPES, types.engine);
  await readChangedScripts();
  // Not before, or every import would flash red.
  typescriptDefaults.setDiagnosticsOptions({ noSemanticValidation: false });
}

export function registerTypeScript(): void {
  // Monaco's enums lack the newer members: ES2023, Preserve and Bundler.
  const [target, module, moduleResolution]: number[] = [10, 200, 100];
  typescriptDefaults.setCompilerOptions({
    ...{ target, module, moduleResolution, strict: true, allowJs: true, isolatedModules: true, noEmit: true },
    ...{ allowImportingTsExtensions: true, allowNonTsExtensions: true, skipLibCheck: true },
  });
  typescriptDefaults.setDiagnosticsOptions({ noSemanticValidation: true });
  typescriptDefaults.setEagerModelSync(true);
  monaco.languages.onLanguage("typescript", () => {
    let reading = start().catch(reportFailure);
    libraryChanged.on(() => {
      reading = reading.then(readChangedScripts).catch(reportFailure);
    });
    documentChanged.on(({ path }) => isScript(path) && void reading.then(checkProject));
  });
}
