import { Circle, Diamond, Film } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Rig } from "../../../engine/animation/rig.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { scriptId } from "../../../engine/document/entity-record.ts";
import type { Slot } from "../../../engine/document/overrides.ts";
import { usePlay } from "../../state/play.ts";
import { divertEdits } from "../../state/scene-actions.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { type InspectorSource, layerSource } from "../inspector/source.ts";
import { editWhilePreviewing, keyProperties } from "./keying.ts";
import { propertiesOf } from "./properties.ts";
import { AT_REST, seek, useTimeline } from "./state.ts";
import type { Take } from "./take.ts";

let posed: { take?: Take; time?: number; records?: Map<string, EntityRecord> } = {};

function posedRecord(id: string): EntityRecord | undefined {
  const { take, time } = useTimeline.getState();
  if (posed.take !== take || posed.time !== time) posed = { take, time, records: take?.recordsAt(time) };
  return posed.records?.get(id);
}

function Banner(): ReactNode {
  const isRecording = useTimeline(({ mode }) => mode === "record");
  return (
    <div className="timeline-banner" role="status" data-recording={isRecording || undefined}>
      {isRecording ? <Circle fill="currentColor" /> : <Film />}
      <span className="spacer">
        {isRecording ? "Recording. Edits set keys." : "Previewing. Keyed fields set keys."}
      </span>
      <button type="button" className="button" onClick={() => useTimeline.setState(AT_REST)}>
        End
      </button>
    </div>
  );
}

function keyButton(id: string, { part, name }: Slot): ReactNode {
  const { take, time } = useTimeline.getState();
  const [entity, record] = [take?.member(id), take?.scene.records.get(id)];
  if (!take || !entity || !record || !part || !name) return undefined;
  const script = record.scripts?.findIndex((entry) => scriptId(entry) === part.script);
  const path = part.component ? `components,${part.component},${name}` : `scripts,${script},fields,${name}`;
  const property = propertiesOf(record).find((other) => other.path.join() === path);
  if (!property) return undefined;
  const keys = take.trackFor(id, property.field)?.track.keys;
  return (
    <IconButton
      icon={Diamond}
      label={`Key ${property.title}`}
      data-keyed={keys && (keys.some(({ at }) => at === time) ? "here" : "elsewhere")}
      onClick={() => keyProperties(take, [{ entity, property }])}
    />
  );
}

function showingKeys(below: InspectorSource): InspectorSource {
  let revision: unknown[] = [];
  return {
    ...below,
    banner: <Banner />,
    record: (id) => posedRecord(id) ?? below.record(id),
    revision() {
      const { take, time } = useTimeline.getState();
      const now = [take, time, below.revision()];
      if (now.some((part, at) => part !== revision[at])) revision = now;
      return revision;
    },
    subscribe(listener) {
      const stops = [below.subscribe(listener), useTimeline.subscribe(listener)];
      return () => {
        for (const stop of stops) stop();
      };
    },
    noteOf(ids, slot) {
      const badge = ids.length === 1 && keyButton(ids[0], slot);
      return badge ? { ...below.noteOf(ids, slot), badge } : below.noteOf(ids, slot);
    },
  };
}

/** While the timeline is on, the Scene view and the Inspector show the clip at the playhead. */
export function useClipPreview(take: Take): void {
  const isOn = useTimeline(({ mode }) => mode !== "off");
  // During Play the Inspector is the game's.
  const takesEdits = usePlay(({ run }) => !run) && isOn;
  const time = useTimeline((state) => state.time);
  const isPlaying = useTimeline((state) => state.isPlaying);

  useEffect(() => {
    if (!isOn) return undefined;
    return take.scene.preview(take.top, () => {
      const rig = new Rig(take.top);
      // Tracks keep their times as 32-bit floats.
      rig.pose([{ clip: take.clip, time: Math.fround(time), weight: 1 }]);
      return () => rig.pose([]);
    });
  }, [isOn, take, time]);

  useEffect(() => (takesEdits ? layerSource(showingKeys) : undefined), [takesEdits]);

  useEffect(() => {
    if (!takesEdits) return undefined;
    return divertEdits({ record: posedRecord, edit: (label, edit) => editWhilePreviewing(take, label, edit) });
  }, [takesEdits, take]);

  useEffect(() => {
    if (!isPlaying) return undefined;
    const { duration, loop } = take.clip;
    let last: number | undefined;
    let frame = requestAnimationFrame(function advance(now) {
      const reached = useTimeline.getState().time + (now - (last ?? now)) / 1000;
      last = now;
      frame = requestAnimationFrame(advance);
      if (reached < duration || (loop && duration > 0)) seek(reached % duration, true);
      else seek(duration);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, take]);
}
