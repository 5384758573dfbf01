import type { editor, Position } from "monaco-editor/editor";
import { Outline } from "../../../../engine/shader/outline.ts";
import { gatherLines, isEnginePath, type SourceLine, splitLines } from "../../../../engine/shader/source.ts";
import { type StageName, stageLines } from "../../../../engine/shader/stage.ts";
import { readShader } from "../../../state/shader-sources.ts";
import { programsUsing, usePrograms } from "../../../state/shaders.ts";
import { pathOf } from "../models.ts";

/** A place in a shader, within the whole stage that it is part of. */
export interface Context {
  path: string;
  stage: StageName;
  outline: Outline;
  /** Undefined in a comment or an `#include`. */
  offset?: number;
}

/** Falls back on less and less, since an include may be half typed. */
function stageAround(path: string, text: string): { stage: StageName; lines: SourceLine[] } {
  const own = /\.vert$/i.test(path) ? "vertex" : "fragment";
  const program = isEnginePath(path) ? undefined : programsUsing(path)[0];
  const objects = usePrograms.getState()[program?.id ?? ""]?.objects;
  const read = (wanted: string): string => (wanted === path ? text : (readShader(wanted) ?? ""));
  const attempts: [StageName, () => SourceLine[]][] = [
    [own, () => (objects ? stageLines(objects, own, read) : [])],
    ["vertex", () => (objects ? stageLines(objects, "vertex", read) : [])],
    [own, () => gatherLines([path], read)],
  ];
  for (const [stage, gather] of attempts) {
    try {
      const lines = gather();
      if (lines.some((line) => line.path === path)) return { stage, lines };
    } catch {
      // The program's own problems show the fault.
    }
  }
  return { stage: own, lines: splitLines(path, `${text}\n/**/`) };
}

export function contextAt(model: editor.ITextModel, { lineNumber: line, column }: Position): Context {
  const path = pathOf(model.uri);
  const { stage, lines } = stageAround(path, model.getValue());
  const outline = new Outline(lines);
  return { path, stage, outline, offset: outline.offsetOf({ path, line, column }) };
}

/** Markdown that shows text as it is, since comments and paths are the user's. */
export function plainMarkdown(text: string): { value: string } {
  return { value: text.replace(/[!-/:-@[-`{-~]/g, "\\$&") };
}
