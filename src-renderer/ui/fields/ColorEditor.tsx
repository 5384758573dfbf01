import { Popover } from "radix-ui";
import { type ReactNode, useEffect } from "react";
import { HexAlphaColorPicker, HexColorPicker } from "react-colorful";
import type { ColorField } from "../../../engine/core/field.ts";
import { isColor } from "../../../engine/core/values.ts";
import { beginGesture, cancelGesture, endGesture } from "../../state/history.ts";
import { notify } from "../../state/messages.ts";
import { keepNewFocus } from "../focus.ts";
import { TextInput } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";

/** All that is picked while it is open is one undo step. */
function Wheel({ field, value, onChange }: Omit<EditorProps<ColorField>, "label">): ReactNode {
  useEffect(() => {
    beginGesture();
    return endGesture;
  }, []);
  const Picker = field.alpha ? HexAlphaColorPicker : HexColorPicker;
  return <Picker color={value} onChange={onChange} />;
}

export function ColorEditor({ field, label, value, isMixed, onChange }: EditorProps<ColorField>): ReactNode {
  const commit = (text: string): void => {
    const color = text.trim().replace(/^#?/, "#").toLowerCase();
    if (isColor(color)) onChange(color);
    else if (text.trim()) notify(`“${text}” is not a colour. Type one such as #3fa9f5.`, "warning");
  };
  return (
    <>
      <Popover.Root>
        <Popover.Trigger className="swatch checkered" aria-label={`Pick ${label}`}>
          {!isMixed && <span style={{ background: value }} />}
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="popup color-popup"
            sideOffset={4}
            collisionPadding={8}
            onEscapeKeyDown={cancelGesture}
            onCloseAutoFocus={keepNewFocus}
          >
            <Wheel field={field} value={value} onChange={onChange} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <TextInput
        aria-label={label}
        value={value}
        isMixed={isMixed}
        onCommit={commit}
        onFocus={({ target }) => target.select()}
      />
    </>
  );
}
