import "./timeline.css";
import { ChevronDown, FilePlus, Film, Plus } from "lucide-react";
import { type ReactNode, use, useEffect, useLayoutEffect } from "react";
import type { Entity } from "../../../engine/core/entity.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { assetName, catalog } from "../../state/assets.ts";
import { stepTaken } from "../../state/history.ts";
import { usePlay } from "../../state/play.ts";
import { useSelection } from "../../state/selection.ts";
import { useTimelineSubject } from "../../state/timeline-panel.ts";
import { Empty } from "../../ui/Empty.tsx";
import { NumberEditor } from "../../ui/fields/NumberInput.tsx";
import { CommandButton, IconButton } from "../../ui/IconButton.tsx";
import { Picker, type PickerItem } from "../../ui/Picker.tsx";
import { PanelVisible } from "../../ui/panel-visibility.ts";
import { snapTime } from "./clip-edits.ts";
import * as commands from "./commands.ts";
import { Details } from "./Details.tsx";
import { keyProperties } from "./keying.ts";
import { Lanes } from "./Lanes.tsx";
import { propertiesOf } from "./properties.ts";
import { AT_REST, seek, useTimeline } from "./state.ts";
import { createClip, isClipFile, useSubject } from "./subject.ts";
import type { Take } from "./take.ts";
import { useClipPreview } from "./use-clip-preview.tsx";

function ClipPicker({ top, clip }: { top: Entity; clip?: LibraryEntry }): ReactNode {
  const items = (): PickerItem[] =>
    catalog.entries.filter(isClipFile).map(({ id, path }) => ({
      key: id,
      label: assetName(path),
      detail: path,
      icon: Film,
      pick: () => useTimelineSubject.setState({ entity: top.id, clip: id }),
    }));
  return (
    <Picker items={items}>
      <button type="button" className="button timeline-clip" aria-label="Choose a clip">
        <Film /> <span className="ellipsis">{clip ? assetName(clip.path) : "Open Clip"}</span> <ChevronDown />
      </button>
    </Picker>
  );
}

/** The fields that have no track yet, those of the selection first. */
function untracked(take: Take): PickerItem[] {
  const selected = useSelection.getState().entities.flatMap((id) => take.member(id) ?? []);
  return [...new Set([...selected, ...take.scene.game.world.subtree(take.top)])].flatMap((entity) =>
    propertiesOf(take.scene.records.get(entity.id) ?? {})
      .filter(({ field }) => !take.trackFor(entity.id, field))
      .map((property) => ({
        key: `${entity.id} ${property.field}`,
        label: property.title,
        detail: `${entity.name} · ${property.owner}`,
        pick: () => keyProperties(take, [{ entity, property }]),
      })),
  );
}

/** Apart from the lanes, so that playing renders little. */
function Toolbar({ take, clip }: { take: Take; clip?: LibraryEntry }): ReactNode {
  const { time } = useTimeline();
  useClipPreview(take);
  const binding = {
    values: [Number(time.toFixed(3))],
    set: ([wanted]: readonly number[]): void => seek(snapTime(wanted)),
  };
  return (
    <div className="toolbar">
      <ClipPicker top={take.top} clip={clip} />
      <IconButton icon={FilePlus} label="New Clip" onClick={() => createClip(take.top)} />
      <span className="timeline-record">
        <CommandButton command={commands.recordCommand} />
      </span>
      {[commands.previousKeyCommand, commands.playClipCommand, commands.nextKeyCommand, commands.endPreviewCommand].map(
        (command) => (
          <CommandButton key={command.title} command={command} />
        ),
      )}
      <div className="timeline-time">
        <NumberEditor label="Playhead" unit="s" min={0} step={0.05} binding={binding} />
      </div>
      <span className="spacer" />
      <Picker items={() => untracked(take)}>
        <button type="button" className="button">
          <Plus /> Add Track
        </button>
      </Picker>
      <CommandButton command={commands.addEventCommand} />
    </div>
  );
}

function Editor({ take, clip }: { take: Take; clip?: LibraryEntry }): ReactNode {
  useLayoutEffect(() => useTimeline.setState({ take }), [take]);
  useLayoutEffect(() => {
    const stops = [
      stepTaken.on(() => useTimeline.setState({ chosen: [] })),
      usePlay.subscribe(({ run }, old) => run && !old.run && useTimeline.setState(AT_REST)),
    ];
    return () => {
      for (const stop of stops) stop();
      useTimeline.setState({ ...AT_REST, take: undefined, time: 0, chosen: [] });
    };
  }, []);
  // Nothing may go on recording out of sight.
  const isVisible = use(PanelVisible);
  useEffect(() => {
    if (!isVisible) useTimeline.setState(AT_REST);
  }, [isVisible]);
  return (
    <>
      <Toolbar take={take} clip={clip} />
      <div className="timeline">
        <Lanes take={take} />
        <Details take={take} />
      </div>
    </>
  );
}

export function TimelinePanel(): ReactNode {
  const { top, clip, take } = useSubject();
  if (take) return <Editor key={`${top?.id} ${clip?.id}`} take={take} clip={clip} />;
  if (!top) return <Empty icon={Film} text="Select an entity to animate it and those below it." />;
  return (
    <Empty icon={Film} text={`Key the fields of “${top.name}” and those below it into a clip.`}>
      <div className="timeline-start">
        <button type="button" className="button primary" onClick={() => createClip(top)}>
          New Clip
        </button>
        <ClipPicker top={top} />
      </div>
    </Empty>
  );
}
