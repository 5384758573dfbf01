import { useEffect, useState } from "react";
import type { Clip } from "../../../engine/animation/clip-format.ts";
import { clipLoader } from "../../../engine/animation/clips.ts";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Game } from "../../../engine/core/game.ts";

const NONE: readonly Clip[] = [];

/** Empty until all have loaded. Renders again when one is imported anew. */
export function useClips(game: Game | undefined, refs: readonly AssetRef[]): readonly Clip[] {
  const [clips, setClips] = useState(NONE);
  const key = JSON.stringify(refs);
  useEffect(() => {
    if (!game) return undefined;
    const held = (JSON.parse(key) as AssetRef[]).map((ref) => game.resources.acquire(ref, clipLoader));
    const update = (): void =>
      setClips(held.every(({ value }) => value) ? held.map(({ value }) => value as Clip) : NONE);
    const stops = held.map(({ changed }) => changed.on(update));
    update();
    return () => {
      for (const stop of stops) stop();
      for (const resource of held) resource.release();
      setClips(NONE);
    };
  }, [game, key]);
  return clips;
}
