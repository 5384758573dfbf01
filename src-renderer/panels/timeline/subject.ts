// Which entity and which clip the timeline shows.

import { useEffect, useMemo } from "react";
import { Animator } from "../../../engine/animation/animator.ts";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Entity } from "../../../engine/core/entity.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { printJson } from "../../../engine/document/json.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { catalog, createAsset, slugOf, unusedBase, useAssets } from "../../state/assets.ts";
import { useObjectDocument } from "../../state/documents.ts";
import { useScene } from "../../state/scene.ts";
import { assignOnceMade, editScene } from "../../state/scene-actions.ts";
import { useSelection } from "../../state/selection.ts";
import { useTimelineSubject } from "../../state/timeline-panel.ts";
import { useTimeline } from "./state.ts";
import { Take } from "./take.ts";

/** Not one that was imported with a model. */
export function isClipFile(entry: LibraryEntry | undefined): entry is LibraryEntry {
  return entry?.kind === "clip" && /\.clip$/i.test(entry.path);
}

/** The nearest animator at or above the selection, or else the selection. A preview keeps its own. */
function useTop(): Entity | undefined {
  const world = useScene().scene?.game.world;
  const selected = world?.byId(useSelection(({ entities }) => entities[0]));
  const kept = world?.byId(useTimelineSubject(({ entity }) => entity ?? ""));
  const isOn = useTimeline(({ mode }) => mode !== "off");
  if (!selected || (kept && isOn && world?.contains(kept, selected))) return kept;
  for (let above: Entity | null = selected; above; above = above.parent) if (above.has(Animator)) return above;
  return kept && world?.contains(kept, selected) && useTimelineSubject.getState().clip ? kept : selected;
}

export function useSubject(): { top?: Entity; clip?: LibraryEntry; take?: Take } {
  const { scene, revision } = useScene();
  const assets = useAssets((state) => state.revision);
  const chosen = useTimelineSubject();
  const top = useTop();
  const own = catalog.find(top && (scene?.records.get(top.id)?.components?.animator?.clip as AssetRef | undefined));
  const picked = [top?.id, undefined].includes(chosen.entity) ? catalog.find(chosen.clip) : undefined;
  const clip = [picked, own].find(isClipFile);
  useEffect(() => {
    if (top) useTimelineSubject.setState({ entity: top.id, clip: picked?.id });
  }, [top, picked?.id]);
  const { document, values } = useObjectDocument(clip?.path) ?? {};
  const take = useMemo(
    () => scene && top && document && new Take(scene, top, document),
    [scene, top, document, values, revision, assets],
  );
  return { top, clip, take };
}

/** Makes an empty clip and shows it. An entity that plays nothing yet gets it. */
export async function createClip(top: Entity): Promise<void> {
  const path = `${unusedBase(`clips/${slugOf(top.name)}`, ["clip"])}.clip`;
  await assignOnceMade(createAsset(path, printJson({ version: 1, tracks: [] })), (ref) => {
    const { clip, blend = [] } = top.find(Animator) ?? {};
    if (!clip && blend.length === 0) editScene("New Clip", (draft) => setField(draft, top.id, Animator, "clip", ref));
    useTimelineSubject.setState({ entity: top.id, clip: ref.asset });
  });
}
