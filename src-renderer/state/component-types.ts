import * as components from "../../engine/components.ts";
import type { ComponentType } from "../../engine/core/component.ts";
import { type Described, scriptParts } from "../../engine/document/field-path.ts";
import type { ScriptInfo } from "../../src-main/library/importers/script.ts";
import { catalog, useAssets } from "./assets.ts";

let types: readonly ComponentType[] | undefined;
let revision = -1;

/** The engine's components, and the descriptions of the project's own. */
export function componentTypes(): readonly ComponentType[] {
  if (!types || revision !== useAssets.getState().revision) {
    revision = useAssets.getState().revision;
    const own = catalog.entries.flatMap(
      ({ kind, data }) => (kind === "script" && (data as ScriptInfo | undefined)?.component) || [],
    );
    types = [...Object.values(components), ...own];
  }
  return types;
}

/** All whose fields a path can name. */
export function describedParts(): Described[] {
  return [...componentTypes(), ...scriptParts(catalog.entries)];
}

/** Renders again when they may have changed. */
export function useComponentTypes(): readonly ComponentType[] {
  return useAssets(componentTypes);
}
