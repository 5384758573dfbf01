import type { AssetRef } from "../../../engine/core/assets.ts";
import type { ComponentType } from "../../../engine/core/component.ts";
import type { ImportJob } from "../importer.ts";
import { parseScript } from "./script.ts";
import { COMPONENT_SUFFIX, readComponent } from "./script-fields.ts";

/** The project's own components among `names`, and the scripts that define them. */
export async function projectComponents(
  names: readonly string[],
  { findFile, readSide }: ImportJob,
): Promise<{ types: ComponentType[]; uses: AssetRef[] }> {
  const paths = names.flatMap((name) => findFile(name + COMPONENT_SUFFIX) ?? []);
  const types: ComponentType[] = [];
  for (const path of paths) {
    try {
      types.push(readComponent(path, await parseScript(path, (await readSide(path)) ?? new Uint8Array())));
    } catch {
      // The script's own import reports what is wrong with it.
    }
  }
  return { types, uses: paths.map((asset) => ({ asset })) };
}
