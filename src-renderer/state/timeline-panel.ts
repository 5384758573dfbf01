import { create } from "zustand";
import type { AssetRef } from "../../engine/core/assets.ts";
import { catalog } from "./assets.ts";
import { showPanel } from "./layout.ts";
import { useScene } from "./scene.ts";
import { selectEntities } from "./selection.ts";

/** The ids of the entity that the Timeline shows, and of the clip that was picked in place of its animator's own. */
export const useTimelineSubject = create<{ entity?: string; clip?: string }>(() => ({}));

/** Shows a clip file on an entity that plays it, or else on the selection. */
export function openClip(path: string): void {
  const clip = catalog.find(path)?.id;
  const [entity] =
    [...(useScene.getState().scene?.records ?? [])].find(
      ([, { components }]) => catalog.find(components?.animator?.clip as AssetRef | undefined)?.id === clip,
    ) ?? [];
  if (entity) selectEntities([entity]);
  useTimelineSubject.setState({ entity, clip });
  showPanel("timeline");
}
