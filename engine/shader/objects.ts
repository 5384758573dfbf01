import type { AssetRef } from "../core/assets.ts";
import { FileError } from "../core/problem.ts";
import type { ProgramObjects, StageName } from "./stage.ts";

/** The paths that the program file at `path` names. Throws if one is missing or belongs to the other stage. */
export function objectsOf(
  path: string,
  refs: Record<StageName, readonly (AssetRef | null)[]>,
  pathOf: (ref: AssetRef) => string | undefined,
  lineOf?: (ref: AssetRef) => number | undefined,
): ProgramObjects {
  const pathsOf = (stage: StageName): string[] =>
    refs[stage].flatMap((ref) => {
      if (!ref) return [];
      const found = pathOf(ref);
      if (found === undefined)
        throw new FileError(path, `The ${stage} object ${ref.path ?? ref.asset} is missing.`, lineOf?.(ref));
      if (!suitsStage(found, stage)) throw new FileError(path, `${found} is not a ${stage} object.`, lineOf?.(ref));
      return [found];
    });
  const objects = { vertex: pathsOf("vertex"), fragment: pathsOf("fragment") };
  if (objects.fragment.length === 0) throw new FileError(path, "A program needs at least one fragment object.");
  return objects;
}

/** A `.glsl` file serves either stage. */
export function suitsStage(path: string, stage: StageName): boolean {
  return new RegExp(`\\.(${stage.slice(0, 4)}|glsl)$`, "i").test(path);
}
