import type { Plain } from "../../engine/core/values.ts";
import type * as features from "../../engine/features.ts";
import { Rules } from "../../engine/rules/rules.ts";
import { UiButton, UiSlider, UiTextBox } from "../../engine/ui/components.ts";
import { scriptInfoOf } from "../library/importers/script.ts";
import type { LibraryEntry } from "../library/types.ts";

export type FeatureName = keyof typeof features;

interface Contents {
  settings: Plain;
  entries: readonly LibraryEntry[];
}

const mayReadGamepads = (name: string): boolean =>
  [UiButton, UiSlider, UiTextBox, Rules].some((type) => type.name === name);

const IS_NEEDED: Record<FeatureName, (contents: Contents) => boolean> = {
  // So that their programs compile before the first one is spawned.
  Posing: ({ entries }) =>
    entries.some(({ components }) => components?.some((name) => name === "skin" || name === "morph")),
  Sound: ({ entries }) => entries.some(({ kind }) => kind === "sound"),
  Drawing: ({ entries }) => entries.some((entry) => scriptInfoOf(entry)?.draws),
  Gamepads: ({ settings, entries }) =>
    JSON.stringify(settings.input ?? []).includes('"Pad') ||
    entries.some(
      (entry) =>
        scriptInfoOf(entry)?.readsGamepads || entry.components?.some(mayReadGamepads) || entry.kind === "fighter",
    ),
};

/** The members of `engine/features.ts` that a build with these contents starts with. */
export function featuresFor(contents: Contents): FeatureName[] {
  return (Object.keys(IS_NEEDED) as FeatureName[]).filter((name) => IS_NEEDED[name](contents));
}
