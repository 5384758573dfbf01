import { FileError } from "../../engine/core/problem.ts";
import { checkEntities } from "../../engine/document/check.ts";
import { entityFormatOf, formatOf, isXml } from "../../engine/document/format-of.ts";
import { TYPES } from "../../engine/xml/mapping.ts";
import { problemsOf } from "../library/importers/documents.ts";
import { readGivenText, writeAtomically } from "../project/files.ts";
import type { Outcome } from "./report.ts";

/** The extensions say which way. Faults that leave a file readable are translated with it, and only warned of. */
export async function convert(input: string, output: string): Promise<Outcome> {
  for (const file of [input, output]) {
    if (!formatOf(file).hasEntities && !isXml(file) && !/\.json$/i.test(file)) {
      throw new FileError(file, "Give a name that ends in .scene, .prefab, .scene.xml or .prefab.xml.");
    }
  }
  const text = await readGivenText(input);
  const contents = entityFormatOf(input).parse(input, text);
  await writeAtomically(output, entityFormatOf(output).print(contents));
  const problems = problemsOf(input, text, (report) =>
    checkEntities(contents.records, TYPES, (_severity, at, message) => report("warning", at, message)),
  );
  return { text: `Wrote ${output}`, json: { entities: contents.records.size }, problems };
}
