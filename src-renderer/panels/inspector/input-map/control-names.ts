import { Gamepad2, Keyboard, type LucideIcon, Mouse } from "lucide-react";

/** "KeyW" becomes "W", and "PadLeftStickUp" becomes "Left Stick Up". The icon says which device. */
export function controlLabel(control: string): string {
  return control.replace(/^(Key|Digit|Pad|Mouse)(?=.)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}

export function controlIcon(control: string): LucideIcon {
  return control.startsWith("Pad") ? Gamepad2 : /^(Mouse|Wheel)/.test(control) ? Mouse : Keyboard;
}
