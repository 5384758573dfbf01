import "./frame-timeline.css";
import type { CSSProperties, KeyboardEvent, PointerEvent, ReactNode } from "react";
import { clamp } from "../../../engine/core/scalar.ts";
import type { Move } from "../../../engine/fighting/definition.ts";
import { LONGEST } from "../../../engine/fighting/move-fields.ts";
import { assetName, catalog } from "../../state/assets.ts";
import type { MoveItem } from "../../state/move-editor.ts";
import { dragEdit } from "../../ui/fields/drag-edit.ts";
import { inWords } from "../../ui/fields/words.ts";
import { changeItem, selectItem } from "./item-edits.ts";
import { editMove } from "./open-fighter.ts";
import {
  isSameItem,
  itemsOf,
  LISTS,
  lengthOf,
  phasesOf,
  retimed,
  type Span,
  spanOf,
  TRACKS,
  titleOf,
} from "./tracks.ts";
import { goToFrame } from "./view-state.ts";

const MIN_COLUMNS = 24;
/** Room to drag the end into. */
const SPARE_COLUMNS = 3;
const MAX_NUMBERS = 26;
const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

const placed = ({ from, to }: Span): CSSProperties => ({ "--from": from, "--to": to }) as CSSProperties;

/** Gives the frame under a pointer, at the scale that the lane had when it was pressed. */
function frameFinder({ currentTarget }: PointerEvent, columns: number): (event: { clientX: number }) => number {
  const { left, width } = (currentTarget.closest(".move-lane") as Element).getBoundingClientRect();
  return ({ clientX }) => Math.floor(((clientX - left) / width) * columns) + 1;
}

function summaryOf(move: Move, { list, index }: MoveItem): string {
  if (list === "cancels") return move.cancels[index].into.join(", ");
  if (list === "invulnerable") return move.invulnerable[index].against;
  if (list === "velocity") return `${move.velocity[index].x}, ${move.velocity[index].y}`;
  if (list === "spriteFrames") return String(move.spriteFrames[index].frame);
  if (list === "projectiles") return move.projectiles[index].move;
  if (list === "sounds") return assetName(catalog.find(move.sounds[index].sound)?.path ?? "");
  return list === "effects" ? assetName(catalog.find(move.effects[index].prefab)?.path ?? "") : "";
}

function Bar(props: { move: Move; item: MoveItem; columns: number; isSelected: boolean }): ReactNode {
  const { move, item, columns, isSelected } = props;
  const { from, to } = spanOf(move, item);
  const isRange = TRACKS[item.list].timing === "range";
  const title = titleOf(move, item);
  const last = Math.max(to, lengthOf(move));
  const shift = (end: "from" | "to" | "both", by: number): void => {
    const slid = clamp(by, 1 - from, last - to);
    const span = {
      both: { from: from + slid, to: to + slid },
      from: { from: clamp(from + by, 1, to), to },
      to: { from, to: clamp(to + by, from, last) },
    }[end];
    changeItem(`Retime ${title}`, item, (stored) => retimed(move, item.list, stored, span));
    goToFrame(end === "to" ? span.to : span.from);
  };
  const press = (event: PointerEvent, end: "from" | "to" | "both"): void => {
    event.stopPropagation();
    if (event.button !== 0) return;
    const frameAt = frameFinder(event, columns);
    selectItem(move, item);
    dragEdit(event, (now) => shift(end, frameAt(now) - frameAt(event)));
  };
  const nudge = ({ key, shiftKey }: KeyboardEvent): void => {
    const step = STEPS[key];
    if (step) shift(shiftKey && isRange ? "to" : "both", step);
  };
  return (
    <button
      type="button"
      className={isRange ? "move-span move-bar" : "move-span move-key"}
      style={placed({ from, to })}
      data-track={item.list === "boxes" ? move.boxes[item.index].type : item.list}
      aria-label={`${title}, ${isRange ? `frames ${from} to ${to}` : `frame ${from}`}`}
      aria-pressed={isSelected}
      onFocus={() => isSelected || selectItem(move, item)}
      onPointerDown={(event) => press(event, "both")}
      onKeyDown={nudge}
    >
      {isRange && <i data-grip="from" onPointerDown={(event) => press(event, "from")} />}
      <span>{summaryOf(move, item)}</span>
      {isRange && <i data-grip="to" onPointerDown={(event) => press(event, "to")} />}
    </button>
  );
}

export function FrameTimeline({
  move,
  frame,
  selected,
}: {
  move: Move;
  frame: number;
  selected?: MoveItem;
}): ReactNode {
  const length = lengthOf(move);
  // A range has a row to itself, and the keys of a list share one.
  const rows = LISTS.flatMap((list) => {
    const items = itemsOf(move, list);
    if (TRACKS[list].timing === "range") return items.map((item) => ({ title: titleOf(move, item), items: [item] }));
    return items.length > 0 ? { title: inWords(list), items } : [];
  });
  const furthest = rows
    .flatMap(({ items }) => items)
    .reduce((most, item) => Math.max(most, spanOf(move, item).to), length);
  const columns = Math.max(MIN_COLUMNS, furthest + SPARE_COLUMNS);
  const every = [1, 2, 5, 10, 20, 50, 100].find((step) => columns / step <= MAX_NUMBERS) ?? 200;
  const numbers = Array.from({ length: Math.floor(length / every) }, (_, at) => (at + 1) * every);

  const scrub = (event: PointerEvent): void => {
    const frameAt = frameFinder(event, columns);
    const follow = (to: { clientX: number }): void => goToFrame(clamp(frameAt(to), 1, length));
    follow(event);
    dragEdit(event, follow);
  };
  const resize = (event: PointerEvent): void => {
    event.stopPropagation();
    const frameAt = frameFinder(event, columns);
    dragEdit(event, (to) =>
      editMove("Set Frames", () => ({ frames: clamp(length + frameAt(to) - frameAt(event), 1, LONGEST) })),
    );
  };
  return (
    <section
      className="move-timeline"
      aria-label="Frames"
      style={{ "--columns": columns, "--length": length, "--frame": frame } as CSSProperties}
    >
      <div className="move-row move-ruler">
        <span className="ellipsis">{`Frame ${frame} of ${length}`}</span>
        <div
          className="move-lane"
          role="slider"
          tabIndex={0}
          aria-label="Frame"
          aria-valuemin={1}
          aria-valuemax={length}
          aria-valuenow={frame}
          onPointerDown={scrub}
          onKeyDown={({ key }) => {
            const step = { ...STEPS, Home: -length, End: length }[key];
            if (step) goToFrame(clamp(frame + step, 1, length));
          }}
        >
          {numbers.map((number) => (
            <span key={number} className="move-span move-number" style={placed({ from: number, to: number })}>
              {number}
            </span>
          ))}
          {phasesOf(move).map((phase) => (
            <span key={phase.from} className="move-span move-phase" data-phase={phase.name} style={placed(phase)}>
              <span>{inWords(phase.name)}</span> {phase.to - phase.from + 1}
            </span>
          ))}
          {!move.isState && <i className="move-end" data-grip="end" onPointerDown={resize} />}
        </div>
      </div>
      {rows.map(({ title, items }) => (
        <div key={`${items[0].list} ${items[0].index}`} className="move-row">
          <span className="ellipsis muted">{title}</span>
          <div className="move-lane" onPointerDown={scrub}>
            {items.map((item) => (
              <Bar key={item.index} {...{ move, item, columns }} isSelected={isSameItem(selected, item)} />
            ))}
          </div>
        </div>
      ))}
      {rows.length === 0 && (
        <p className="muted">Drag on the picture to draw a box, or press + to add to this frame.</p>
      )}
    </section>
  );
}
