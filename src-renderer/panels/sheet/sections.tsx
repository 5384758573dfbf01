import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { runningValues } from "../../../engine/core/values.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { Sprite } from "../../../engine/sprite/sprite.ts";
import { useAsset } from "../../state/assets.ts";
import { openSlicer } from "../../state/sheet-panel.ts";
import type { SectionProps } from "../inspector/section-props.ts";
import { editInspected } from "../inspector/source.ts";
import { SheetView } from "./SheetView.tsx";
import { useSheet } from "./use-sheet.ts";

export function SliceButton({ path }: { path: string }): ReactNode {
  const entry = useAsset(path);
  return (
    entry?.kind === "image" && (
      <div className="sheet-buttons">
        <button type="button" className="button" onClick={() => openSlicer(entry.id)}>
          <Scissors /> Slice Sheet
        </button>
      </div>
    )
  );
}

/** Chooses a sprite's frame or clip by eye. */
export function SpriteSection({ id, values }: SectionProps): ReactNode {
  const { image, frame, clip } = runningValues(Sprite.fields, values);
  const sheet = useSheet(image);
  const show = (label: string, wanted: { frame?: number; clip: string }): void =>
    editInspected(label, (draft) => {
      for (const [name, value] of Object.entries(wanted)) setField(draft, id, Sprite, name, value);
    });
  return (
    <>
      {sheet.frames.length > 1 && (
        <div className="sheet-buttons">
          <SheetView
            sheet={sheet}
            label="Frames"
            selected={sheet.animations[clip]?.frames ?? [frame]}
            onSweep={({ frames: [first = frame] }) => show("Set Frame", { frame: first, clip: "" })}
          />
          {Object.keys(sheet.animations).map((name) => (
            <button
              key={name}
              type="button"
              className="button"
              aria-pressed={name === clip}
              onClick={() => show("Set Clip", { clip: name === clip ? "" : name })}
            >
              {name}
            </button>
          ))}
        </div>
      )}
      {image && <SliceButton path={image.asset} />}
    </>
  );
}
