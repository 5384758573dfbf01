import { Mouse } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { connectedGamepads, readGamepad } from "../../../../engine/input/gamepads.ts";
import { MOUSE_BUTTONS } from "../../../../engine/input/hooks.ts";
import { Dialog, showDialog } from "../../../ui/Dialog.tsx";

function heldPadControls(): string[] {
  return connectedGamepads().flatMap((pad) =>
    [...readGamepad(pad)].flatMap(([name, value]) => (value > 0.5 ? name : [])),
  );
}

function BindDialog({ name, close }: { name: string; close(control?: string): void }): ReactNode {
  useEffect(() => {
    // Before anything else sees it, so that Escape, Tab and the editor's shortcuts can be bound too.
    const onKey = (event: KeyboardEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat && event.code) close(event.code);
    };
    let held = heldPadControls();
    const polling = setInterval(() => {
      const before = held;
      held = heldPadControls();
      const pressed = held.find((control) => !before.includes(control));
      if (pressed) close(pressed);
    }, 16);
    addEventListener("keydown", onKey, true);
    return () => {
      clearInterval(polling);
      removeEventListener("keydown", onKey, true);
    };
  }, [close]);
  return (
    <Dialog title={`Bind “${name}”`} onClose={close}>
      <p className="muted">Press a key or a gamepad button, or push a stick.</p>
      <button
        type="button"
        className="bind-target"
        onPointerUp={({ button }) => close(MOUSE_BUTTONS[button])}
        onWheel={({ deltaY }) => deltaY && close(deltaY < 0 ? "WheelUp" : "WheelDown")}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Mouse /> Click or scroll here for the mouse
      </button>
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => close()}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}

/** Resolves to the next control that the user presses. */
export function askForControl(name: string): Promise<string | undefined> {
  return showDialog<string>((close) => <BindDialog name={name} close={close} />);
}
