import { Flag } from "lucide-react";
import { type MouseEvent, type PointerEvent, type ReactNode, useState } from "react";
import { dragEdit } from "../../ui/fields/drag-edit.ts";
import { ContextMenu } from "../../ui/Menu.tsx";
import { lanesOf, type Mark, markId, moveMarks, setKey, valueAt } from "./clip-edits.ts";
import { addEvent, keyCommands } from "./commands.ts";
import { easePath } from "./EaseEditor.tsx";
import { type Scale, useScale } from "./scale.ts";
import { editClip, seek, useTimeline } from "./state.ts";
import { TrackHead, titleOf } from "./TrackHead.tsx";
import type { Take } from "./take.ts";

function pressMark(event: PointerEvent, id: string, mark: Mark, scale: Scale): void {
  event.stopPropagation();
  const { chosen } = useTimeline.getState();
  const wasChosen = chosen.includes(id);
  const { shiftKey, button, clientX } = event;
  if (!wasChosen) useTimeline.setState({ chosen: shiftKey ? [...chosen, id] : [id] });
  if (button !== 0) return;
  const start = useTimeline.getState();
  const grabbed = scale.timeAt(clientX) - mark.at;
  const move = (moved: globalThis.PointerEvent): void => {
    const by = scale.snap(scale.timeAt(moved.clientX) - grabbed, moved) - mark.at;
    editClip("Move Keys", (_, marks) => moveMarks(marks, by), start);
  };
  dragEdit(event, move, () => {
    if (wasChosen) useTimeline.setState({ chosen: shiftKey ? chosen.filter((other) => other !== id) : [id] });
    if (!shiftKey) seek(mark.at);
  });
}

interface LaneProps {
  lane: number;
  marks: readonly Mark[];
  title: string;
  scale: Scale;
  onAdd(at: number): void;
}

function Lane({ lane, marks, title, scale, onAdd }: LaneProps): ReactNode {
  const chosen = useTimeline((state) => state.chosen);
  const add = (event: MouseEvent): void => {
    if (!(event.target as Element).closest("button")) onAdd(scale.snap(scale.timeAt(event.clientX), event));
  };
  return (
    <div className="timeline-lane" role="toolbar" aria-label={`${title} keys`} onDoubleClick={add}>
      <div className="timeline-span">
        {marks.slice(0, -1).map(
          (mark, index) =>
            "ease" in mark && (
              <svg
                key={markId(lane, index)}
                className="timeline-ease"
                viewBox="0 0 1 1"
                preserveAspectRatio="none"
                aria-hidden
                style={{ left: scale.placeOf(mark.at), width: scale.widthOf(marks[index + 1].at - mark.at) }}
              >
                {String(mark.value) !== String((marks[index + 1] as typeof mark).value) && (
                  <path d={easePath(typeof mark.value === "boolean" ? "hold" : mark.ease)} />
                )}
              </svg>
            ),
        )}
        {marks.map((mark, index) => (
          <button
            key={markId(lane, index)}
            type="button"
            className={"name" in mark ? "timeline-event" : "timeline-key"}
            data-mark={markId(lane, index)}
            aria-label={`${"name" in mark ? mark.name : title} at ${mark.at} s`}
            aria-pressed={chosen.includes(markId(lane, index))}
            style={{ left: scale.placeOf(mark.at) }}
            onPointerDown={(event) => pressMark(event, markId(lane, index), mark, scale)}
            // From the keyboard.
            onClick={({ detail }) => detail === 0 && useTimeline.setState({ chosen: [markId(lane, index)] })}
          >
            {"name" in mark && mark.name}
          </button>
        ))}
      </div>
    </div>
  );
}

function Playhead({ scale }: { scale: Scale }): ReactNode {
  const { time, mode } = useTimeline();
  return <i className="timeline-playhead" data-mode={mode} style={{ left: scale.placeOf(time) }} />;
}

/** The ruler, the events and the tracks. Dragging over nothing chooses the keys in a box. */
export function Lanes({ take }: { take: Take }): ReactNode {
  const [ruler, setRuler] = useState<HTMLElement | null>(null);
  const [box, setBox] = useState<DOMRect>();
  const lanes = lanesOf(take.file);
  const { duration } = take.clip;
  const scale = useScale(Math.max(duration, ...lanes.map((marks) => marks.at(-1)?.at ?? 0)), ruler);

  const scrub = (event: PointerEvent): void => {
    const follow = (moved: PointerEvent | globalThis.PointerEvent): void =>
      seek(scale.snap(scale.timeAt(moved.clientX), moved));
    follow(event);
    dragEdit(event, follow);
  };
  const chooseInBox = (event: PointerEvent): void => {
    const { currentTarget: area, clientX: x, clientY: y, shiftKey, button } = event;
    const target = event.target as Element;
    if (button !== 0 || !area.contains(target) || target.closest(".timeline-head, .timeline-ruler")) return;
    const kept = shiftKey ? useTimeline.getState().chosen : [];
    useTimeline.setState({ chosen: kept });
    // The lane keeps the pointer, so that it still hears a double click.
    dragEdit({ ...event, currentTarget: target }, ({ clientX, clientY }) => {
      const { left, right, top, bottom } = new DOMRect(x, y, clientX - x, clientY - y);
      const inside = [...area.querySelectorAll<HTMLElement>("[data-mark]")].filter((mark) => {
        const own = mark.getBoundingClientRect();
        return own.right > left && own.left < right && own.bottom > top && own.top < bottom;
      });
      const corner = area.getBoundingClientRect();
      setBox(new DOMRect(left - corner.x, top - corner.y, right - left, bottom - top));
      useTimeline.setState({ chosen: [...new Set([...kept, ...inside.map(({ dataset }) => dataset.mark as string)])] });
    });
  };

  return (
    <div className="scroll timeline-lanes">
      <ContextMenu items={() => [keyCommands]}>
        <div className="timeline-rows" onPointerDown={chooseInBox} onLostPointerCapture={() => setBox(undefined)}>
          <div className="timeline-row timeline-top">
            <strong className="timeline-head ellipsis">{take.top.name}</strong>
            <div className="timeline-lane timeline-ruler" onPointerDown={scrub}>
              <div ref={setRuler} className="timeline-span">
                {scale.labels.map((time) => (
                  <span key={time} style={{ left: scale.placeOf(time) }}>
                    {time}
                  </span>
                ))}
                <Playhead scale={scale} />
              </div>
            </div>
          </div>
          <div className="timeline-lane timeline-grid">
            <div className="timeline-span">
              {scale.labels.map((time) => (
                <span key={time} style={{ left: scale.placeOf(time) }} />
              ))}
              {duration > 0 && <b style={{ left: `max(-12px, ${scale.placeOf(duration)})` }} />}
              <Playhead scale={scale} />
            </div>
          </div>
          <div className="timeline-row">
            <div className="timeline-head muted">
              <Flag /> Events
            </div>
            <Lane lane={0} marks={lanes[0]} title="Event" scale={scale} onAdd={addEvent} />
          </div>
          {take.tracks.map((bound, at) => (
            <div key={markId(at, 0)} className="timeline-row">
              <TrackHead take={take} bound={bound} />
              <Lane
                lane={at + 1}
                marks={bound.track.keys}
                title={titleOf(take, bound)}
                scale={scale}
                onAdd={(time) =>
                  bound.fault ||
                  editClip("Add Key", (clip) => [setKey(clip, bound.track, time, valueAt(bound.track, time))])
                }
              />
            </div>
          ))}
          {take.tracks.length === 0 && (
            <p className="timeline-hint muted">
              Press Record, move the playhead, and change any field. Or add a track.
            </p>
          )}
          {box && (
            <i className="timeline-box" style={{ left: box.x, top: box.y, width: box.width, height: box.height }} />
          )}
        </div>
      </ContextMenu>
    </div>
  );
}
