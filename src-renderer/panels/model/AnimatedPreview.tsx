import { type ReactNode, useEffect, useState } from "react";
import { Rig } from "../../../engine/animation/rig.ts";
import type { AssetRef } from "../../../engine/core/assets.ts";
import { field } from "../../../engine/core/field.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { catalog, refTo, useAsset, useAssets } from "../../state/assets.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { Transport } from "../animation/Transport.tsx";
import { useClips } from "../animation/use-clips.ts";
import { filePathOf, prefixOf } from "../assets/folder.ts";
import { OrbitPreview, useOrbitPreview } from "../assets/preview/OrbitPreview.tsx";
import { ClipChooser, useChosenClip } from "./chosen-clip.tsx";

const STAND_IN = { model: field.asset(["model", "prefab"], { label: "Preview on" }) };

function hasSkin(entry: LibraryEntry | undefined): boolean {
  return entry?.components?.includes("skin") ?? false;
}

/** A character for a file that has only animation: one from its folder if there is one. */
function nearestCharacter(path: string): LibraryEntry | undefined {
  const models = catalog.entries.filter((entry) => entry.kind === "model" && entry.components?.includes("mesh"));
  const beside = models.filter((entry) => entry.path.startsWith(prefixOf(path)));
  // A figure of rigid parts has no skin to know it by.
  return beside.find(hasSkin) ?? (beside.length === 1 ? beside[0] : models.find(hasSkin));
}

function Player({ clip: entry }: { clip: LibraryEntry }): ReactNode {
  const shown = useOrbitPreview((state) => state.shown);
  const [clip] = useClips(shown?.stage.game, [refTo(entry)]);
  const [phase, setPhase] = useState<number>();
  useEffect(() => {
    const subject = shown?.stage.subject;
    if (!shown || !subject || !clip || phase === undefined) return undefined;
    const rig = new Rig(subject);
    // A character stays on the spot, and so in the picture.
    rig.pose([{ clip, time: phase * clip.duration, weight: 1 }], hasSkin(shown.entry));
    shown.stage.redraw();
    return () => {
      rig.pose([]);
      shown.stage.redraw();
    };
  }, [shown, clip, phase]);
  return <Transport duration={clip?.duration ?? 0} events={clip?.events ?? []} phase={phase} setPhase={setPhase} />;
}

/** Of a model, or of a clip: in a model, or in a file of its own. */
export function AnimatedPreview({ entry }: { entry: LibraryEntry }): ReactNode {
  const file = useAssets(({ files }) => files.get(filePathOf(entry.path)));
  const chosen = useChosenClip(file);
  const [standIn, setStandIn] = useState<AssetRef | null>(null);
  const isOwn = !chosen || (file?.assets[0].components?.includes("mesh") ?? false);
  const model = useAsset(isOwn ? file?.id : (standIn ?? nearestCharacter(entry.path)?.id));
  const isPart = entry.id !== file?.id;
  const clip = isPart ? entry : chosen;
  return (
    <>
      {model && <OrbitPreview entry={model} />}
      {!isOwn && (
        <FieldRows
          fields={STAND_IN}
          values={{ model: model && refTo(model) }}
          onChange={(_, ref) => setStandIn(ref as AssetRef | null)}
        />
      )}
      {file && !isPart && <ClipChooser file={file} label="Clip to preview" />}
      {model && clip && <Player clip={clip} />}
    </>
  );
}
