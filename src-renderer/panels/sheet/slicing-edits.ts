import { type Plain, runningValues } from "../../../engine/core/values.ts";
import { type Slicing, slicingFields } from "../../../engine/sprite/slicing.ts";
import { useAssets } from "../../state/assets.ts";
import { setImportSettings, useImportSettings } from "../../state/import-settings.ts";

/** How an image is cut, and a way to change that as one undo step. */
export function useSlicing(path = ""): { stored: Plain; slicing: Slicing; change(label: string, values: Plain): void } {
  const [stored] = useImportSettings([useAssets(({ files }) => files.get(path))]);
  return {
    stored,
    slicing: runningValues(slicingFields, stored),
    change: (label, values) => setImportSettings(label, { [path]: values }),
  };
}

export function unusedName(base: string, taken: readonly { name: string }[]): string {
  for (let count = 1; ; count++) {
    const name = count === 1 ? base : `${base}-${count}`;
    if (!taken.some((other) => other.name === name)) return name;
  }
}
