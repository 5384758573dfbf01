import { Crosshair, Diamond, Trash2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { KeyValue } from "../../../engine/animation/clip-file.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import type { MenuGroups } from "../../ui/command.ts";
import { FieldEditor } from "../../ui/fields/FieldRows.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { ContextMenu } from "../../ui/Menu.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import { removeMarks, valueAt } from "./clip-edits.ts";
import { keyProperties } from "./keying.ts";
import { editClip, useTimeline } from "./state.ts";
import type { BoundTrack, Take } from "./take.ts";

/** With its component, where two tracks of one entity would read alike. */
function fieldTitle({ tracks }: Take, { track, entity, property }: BoundTrack): string {
  if (!property) return track.field;
  const alike = tracks.filter((other) => other.entity === entity && other.property?.title === property.title);
  return alike.length > 1 ? `${property.owner} ${property.title.toLowerCase()}` : property.title;
}

export function titleOf(take: Take, bound: BoundTrack): string {
  const { track, entity } = bound;
  return `${track.target && (entity?.name ?? track.target)} ${fieldTitle(take, bound)}`.trim();
}

function trackCommands(take: Take, bound: BoundTrack): MenuGroups {
  const at = take.tracks.indexOf(bound);
  const selected = take.member(useSelection.getState().entities[0]);
  const target = selected && !take.trackFor(selected.id, bound.track.field) ? take.targetOf(selected) : undefined;
  return [
    [
      {
        title: "Move Track to Selected Entity",
        icon: Crosshair,
        enabled: () => target !== undefined,
        run: () => editClip("Move Track", ({ tracks }) => Object.assign(tracks[at], { target })),
      },
      {
        title: "Delete Track",
        icon: Trash2,
        run: () => editClip("Delete Track", (clip) => removeMarks(clip, clip.tracks[at].keys)),
      },
    ],
  ];
}

/** A track's name, and its value at the playhead. Changing the value sets a key. */
export function TrackHead({ take, bound }: { take: Take; bound: BoundTrack }): ReactNode {
  const time = useTimeline((state) => state.time);
  const { track, entity, property, fault } = bound;
  const title = titleOf(take, bound);
  const trouble = entity
    ? (fault ?? (property ? undefined : `“${entity.name}” has no field ${track.field}.`))
    : `Nothing here is named “${track.target}”. Select its entity, and right-click the track to move it there.`;
  const key = (value: unknown): void =>
    entity && property && keyProperties(take, [{ entity, property, value: value as KeyValue }]);
  return (
    <ContextMenu items={() => trackCommands(take, bound)}>
      <div className="timeline-head">
        <Tooltip text={trouble ?? `${entity?.name} · ${property?.owner} · ${property?.title}`}>
          <button
            type="button"
            className="timeline-name ellipsis"
            onClick={() => entity && selectEntities([entity.id])}
          >
            {track.target && <span className="muted">{entity?.name ?? track.target} </span>}
            {fieldTitle(take, bound)}
          </button>
        </Tooltip>
        {property && !trouble ? (
          <>
            <div className="field-value">
              <FieldEditor field={property.type} label={title} value={valueAt(track, time) as never} onChange={key} />
            </div>
            <IconButton
              icon={Diamond}
              label={`Key ${title}`}
              data-keyed={track.keys.some(({ at }) => at === time) ? "here" : "elsewhere"}
              onClick={() => key(valueAt(track, time))}
            />
          </>
        ) : (
          <TriangleAlert className="warning" role="img" aria-label={trouble} />
        )}
      </div>
    </ContextMenu>
  );
}
