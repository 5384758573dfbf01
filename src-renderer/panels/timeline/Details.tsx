import type { ReactNode } from "react";
import { clipFileFields, EASES } from "../../../engine/animation/clip-file.ts";
import { field } from "../../../engine/core/field.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { type Key, moveMarks } from "./clip-edits.ts";
import { EaseEditor, handlesOf } from "./EaseEditor.tsx";
import { chosenMarks, editClip, useTimeline } from "./state.ts";
import type { Take } from "./take.ts";

const CLIP_FIELDS = { duration: clipFileFields.duration, loop: clipFileFields.loop };
const TIME = field.number({ min: 0, step: 0.05, unit: "s" });
const NAME = field.string({ help: "What onAnimationEvent gets." });
const EASE = field.enum([...Object.keys(EASES), "custom"], { help: "How it goes on to the next key." });

/** The chosen keys and events, or else the clip. */
export function Details({ take }: { take: Take }): ReactNode {
  const marks = chosenMarks(
    take.file,
    useTimeline(({ chosen }) => chosen),
  );
  if (marks.length === 0) {
    const set = (name: string, value: unknown): void =>
      editClip(`Set ${inWords(name)}`, (clip) => Object.assign(clip, { [name]: value }));
    return (
      <div className="scroll timeline-details">
        <strong>Clip</strong>
        <FieldRows fields={CLIP_FIELDS} values={take.file} onChange={set} />
      </div>
    );
  }
  const key = marks.find((mark): mark is Key => "ease" in mark);
  const event = marks.find((mark) => "name" in mark);
  const time = Math.min(...marks.map(({ at }) => at));
  const set = (name: string, value: unknown): void =>
    editClip(`Set ${inWords(name)}`, (_, chosen) => {
      if (name === "time") moveMarks(chosen, (value as number) - time);
      else for (const mark of chosen) if (name in mark) Object.assign(mark, { [name]: value });
    });
  const custom = handlesOf(key?.ease === "hold" ? "linear" : (key?.ease ?? "linear")).map((at) =>
    Number(at.toFixed(2)),
  );
  return (
    <div className="scroll timeline-details">
      {marks.length > 1 && <strong>{marks.length} selected</strong>}
      <FieldRows
        fields={{ time: TIME, ...(event && { name: NAME }), ...(key && { ease: EASE }) }}
        values={{ ...event, time, ease: typeof key?.ease === "string" ? key.ease : "custom" }}
        onChange={(name, value) => set(name, name === "ease" && value === "custom" ? custom : value)}
      />
      {key && <EaseEditor ease={key.ease} onChange={(ease) => set("ease", ease)} />}
    </div>
  );
}
