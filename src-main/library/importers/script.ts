import type { Program } from "@babel/types";
import type { AssetEntry } from "../../../engine/core/assets.ts";
import type { ComponentType } from "../../../engine/core/component.ts";
import type { Fields } from "../../../engine/core/field.ts";
import { FileError, messageOf } from "../../../engine/core/problem.ts";
import { refuseConflictMarkers } from "../../../engine/document/json.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer } from "../importer.ts";
import { referencesIn } from "../uses.ts";
import { COMPONENT_SUFFIX, readComponent, readFields } from "./script-fields.ts";
import { mentionsIn } from "./script-mentions.ts";

/** The `data` of a script's entry. A module that only helps others has no `fields`. */
export interface ScriptInfo {
  fields?: Fields;
  /** What a `NAME.component.ts` defines. */
  component?: ComponentType;
  /** Regular expressions for the asset paths that it puts together while running. */
  patterns: string[];
  readsGamepads: boolean;
  /** It may have the `draw` hook. */
  draws: boolean;
}

export function scriptInfoOf(entry: AssetEntry | undefined): ScriptInfo | undefined {
  return entry?.kind === "script" ? (entry.data as ScriptInfo | undefined) : undefined;
}

export async function parseScript(path: string, bytes: Uint8Array): Promise<Program> {
  const { parse } = await import("@babel/parser");
  const text = decodeText(bytes);
  refuseConflictMarkers(path, text);
  try {
    return parse(text, { sourceType: "module", plugins: [["typescript", { dts: path.endsWith(".d.ts") }]] }).program;
  } catch (error) {
    const { loc } = error as { loc?: { line: number } };
    throw new FileError(path, messageOf(error).replace(/ \(\d+:\d+\)$/, ""), loc?.line);
  }
}

export const scriptImporter: Importer = {
  extensions: ["ts", "js"],
  kind: "script",
  version: 5,
  async run(job) {
    const { path, bytes } = job;
    const program = await parseScript(path, bytes);
    const { uses, patterns, problems } = await mentionsIn(program, job);
    const data: ScriptInfo = {
      ...(path.endsWith(COMPONENT_SUFFIX)
        ? { component: readComponent(path, program) }
        : { fields: readFields(path, program) }),
      patterns,
      draws: /\bdraw\s*[(=]/.test(decodeText(bytes)),
      readsGamepads: /["'`]Pad[A-Z]|onButton(Down|Up)|justPressed|Ui(Button|Slider|TextBox)/.test(decodeText(bytes)),
    };
    return { data, uses: [...referencesIn(data), ...uses], problems };
  },
};
