/** The mouse, a finger or a pen, in CSS pixels from the top left of the game. */
export interface Pointer {
  /** 0 for the mouse. A finger keeps its number until it lifts. */
  id: number;
  x: number;
  y: number;
}

export const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"] as const;
export type MouseButton = (typeof MOUSE_BUTTONS)[number];

/** Input as events. They come at the start of a tick, in the order in which they happened. */
export interface InputHooks {
  /** `code` names the key's place on the keyboard, as in "KeyW" or "Space". */
  onKeyDown?(code: string): void;
  onKeyUp?(code: string): void;
  /** A finger counts as "MouseLeft". */
  onPointerDown?(pointer: Pointer, button: MouseButton): void;
  onPointerMove?(pointer: Pointer): void;
  onPointerUp?(pointer: Pointer, button: MouseButton): void;
  /** In pixels. Positive is towards the user. */
  onWheel?(amount: number): void;
  /** A gamepad's button or stick direction, as in "PadA". */
  onButtonDown?(button: string, player: number): void;
  onButtonUp?(button: string, player: number): void;
  /** An action of the input map. */
  onAction?(name: string, player: number): void;
  /** A state of the input map began or ended. */
  onState?(name: string, isDown: boolean, player: number): void;
}

/** What `game.outside.send` takes from devices. */
export type DeviceEvent =
  | ["key", code: string, isDown: boolean]
  | ["pointer", id: number, x: number, y: number, dx?: number, dy?: number]
  | ["button", id: number, button: MouseButton, isDown: boolean]
  | ["wheel", amount: number]
  | ["pad", player: number, button: string, value: number]
  | ["lock", isLocked: boolean]
  | ["view", width: number, height: number, pixels?: number]
  | ["blur"];
