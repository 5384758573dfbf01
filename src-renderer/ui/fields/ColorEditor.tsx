import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { HexAlphaColorPicker, HexColorPicker } from "react-colorful";
import type { ColorField } from "../../../engine/core/field.ts";
import { isColor } from "../../../engine/core/values.ts";
import { beginGesture, endGesture } from "../../state/history.ts";
import { TextInput } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";

export function ColorEditor({ field, label, value, onChange }: EditorProps<ColorField>): ReactNode {
  const Wheel = field.alpha ? HexAlphaColorPicker : HexColorPicker;
  const commit = (text: string): void => {
    const color = text.trim().replace(/^#?/, "#").toLowerCase();
    if (isColor(color)) onChange(color);
  };
  return (
    <>
      <Popover.Root onOpenChange={(isOpen) => (isOpen ? beginGesture() : endGesture())}>
        <Popover.Trigger className="swatch" style={{ background: value }} aria-label={`Pick ${label}`} />
        <Popover.Portal>
          <Popover.Content className="popup color-popup" sideOffset={4} collisionPadding={8}>
            <Wheel color={value} onChange={onChange} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <TextInput aria-label={label} value={value} onCommit={commit} />
    </>
  );
}
