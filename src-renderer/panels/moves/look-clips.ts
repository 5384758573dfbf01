// The clips that a look offers to its moves.

import type { AssetRef } from "../../../engine/core/assets.ts";
import { isAssetRef, type Plain } from "../../../engine/core/values.ts";
import type { FighterDefinition } from "../../../engine/fighting/definition.ts";
import { framesOf } from "../../../engine/render/sheet.ts";
import { catalog, fileName, refTo, useAssets } from "../../state/assets.ts";
import { groupAt, valueAt } from "./fighter-edits.ts";

const clipsIn = (sheet: AssetRef): string[] => Object.keys(framesOf(catalog, sheet).animations);

const everyClip = (): string[] =>
  catalog.entries.flatMap(({ kind, id }) => (kind === "sheet" ? clipsIn({ asset: id }) : []));

/** The clips of a look's sprites. With no look, as in a base, any sheet of the project may come to show the move. */
export function spriteClipsOf(look: AssetRef | null): string[] {
  if (!look) return [...new Set(everyClip())];
  const entities = Object.values(groupAt((catalog.find(look)?.data ?? {}) as Plain, ["entities"])) as Plain[];
  const images = entities.map((entity) => valueAt(entity, ["components", "sprite", "image"])).filter(isAssetRef);
  return [...new Set(images.flatMap(clipsIn))];
}

/** "Walk_Back" and "walkBack" are one name, and so is "Armature|walkBack", as Blender exports it. */
const plainName = (name: string): string => name.toLowerCase().replace(/^.*\||[\s_-]/g, "");

/** For each move with no clip, the one of its name in the look's model. */
export function clipsByName({ look, moves }: FighterDefinition): [move: string, clip: AssetRef][] {
  const source = catalog.find(look);
  const clips = [source, ...(source?.uses ?? []).map((ref) => catalog.find(ref))]
    .flatMap((entry) => (entry?.kind === "model" && useAssets.getState().files.get(entry.path)?.assets) || [])
    .filter(({ kind }) => kind === "clip");
  const named = new Map(clips.map((clip) => [plainName(fileName(clip.path)), clip]));
  return [...moves.values()].flatMap((move) => {
    const clip = !move.clip && move.kind !== "projectile" && named.get(plainName(move.name));
    return clip ? [[move.name, refTo(clip)]] : [];
  });
}
