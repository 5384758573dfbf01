import { Film, Plus, X } from "lucide-react";
import { type ReactNode, use, useEffect, useState } from "react";
import { field } from "../../../engine/core/field.ts";
import { messageOf } from "../../../engine/core/problem.ts";
import { clipFields, DEFAULT_FPS, type Slicing } from "../../../engine/sprite/slicing.ts";
import { notify } from "../../state/messages.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { PanelVisible } from "../../ui/panel-visibility.ts";
import { FramePicture } from "./FramePicture.tsx";
import { parseFrames, printFrames } from "./slices.ts";
import { unusedName } from "./slicing-edits.ts";
import type { ShownSheet } from "./use-sheet.ts";

type Clip = Slicing["clips"][number];

const CLIP_ROWS = { ...clipFields, frames: field.string({ help: "In playing order, as in 0-3, 7, 6-4." }) };

function ClipPreview({ sheet, clip: { frames, fps } }: { sheet: ShownSheet; clip: Clip }): ReactNode {
  const [step, setStep] = useState(0);
  const isVisible = use(PanelVisible);
  useEffect(() => {
    const timer = isVisible ? setInterval(() => setStep((last) => last + 1), 1000 / Math.min(fps, 60)) : undefined;
    return () => clearInterval(timer);
  }, [fps, isVisible]);
  return <FramePicture className="clip-preview" sheet={sheet} area={sheet.frames[frames[step % frames.length]]} />;
}

interface Props {
  sheet: ShownSheet;
  clips: readonly Clip[];
  selected: readonly number[];
  onSelect(frames: readonly number[]): void;
  onChange(label: string, clips: readonly Clip[]): void;
}

export function ClipList({ sheet, clips, selected, onSelect, onChange }: Props): ReactNode {
  const [openAt, setOpenAt] = useState(-1);
  const open = clips[openAt];
  const add = (): void => {
    onChange("Add Clip", [
      ...clips,
      { name: unusedName("clip", clips), frames: [...selected], fps: DEFAULT_FPS, loop: true },
    ]);
    setOpenAt(clips.length);
  };
  const edit = (name: string, given: unknown): void => {
    try {
      const value = name === "frames" ? parseFrames(given as string, sheet.frames.length) : given;
      if (name === "frames") onSelect(value as number[]);
      onChange("Edit Clip", clips.with(openAt, { ...open, [name]: value }));
    } catch (error) {
      notify(messageOf(error), "warning");
    }
  };
  return (
    <>
      <div className="sheet-heading">
        <strong className="spacer">Clips</strong>
        <IconButton icon={Plus} label="New Clip from Selected Frames" disabled={selected.length === 0} onClick={add} />
      </div>
      {clips.length === 0 && (
        <p className="muted sheet-hint">Drag over frames, or Shift-click them in order. Then press + to make a clip.</p>
      )}
      {[...clips.entries()].map(([at, { name, frames }]) => (
        <div key={at} className="list-row" aria-current={at === openAt}>
          <button
            type="button"
            className="sheet-row spacer"
            onClick={() => {
              setOpenAt(at);
              onSelect(frames);
            }}
          >
            <Film />
            <span className="ellipsis">{name}</span>
            <span className="muted ellipsis">{printFrames(frames)}</span>
          </button>
          <IconButton
            icon={X}
            label={`Remove ${name}`}
            onClick={() => onChange("Remove Clip", clips.toSpliced(at, 1))}
          />
        </div>
      ))}
      {open && (
        <div className="sheet-fields">
          <ClipPreview sheet={sheet} clip={open} />
          <FieldRows fields={CLIP_ROWS} values={{ ...open, frames: printFrames(open.frames) }} onChange={edit} />
        </div>
      )}
    </>
  );
}
