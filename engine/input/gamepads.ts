import type { Feature } from "../core/game.ts";
import { Page } from "../player/page.ts";

/** In the order of the browsers' standard layout, with an Xbox pad's letters. */
const BUTTONS = [
  ...["A", "B", "X", "Y", "LeftBumper", "RightBumper", "LeftTrigger", "RightTrigger", "Select", "Start"],
  ...["LeftStick", "RightStick", "Up", "Down", "Left", "Right", "Home"],
];
const STICKS = ["LeftStick", "RightStick"];
/** A stick at rest seldom reads exactly zero. */
const DEAD_ZONE = 0.2;
const MAX_PLAYERS = 8;

/** Every control of a pad, from 0 to 1. Each stick is four directions. */
export function readGamepad({ buttons, axes }: Gamepad): Map<string, number> {
  const values = new Map<string, number>();
  // Rounded, so that a trembling stick does not fill the recording.
  const put = (name: string, value: number): unknown =>
    values.set(`Pad${name}`, Math.round(Math.max(0, value) * 100) / 100);
  for (const [at, name] of BUTTONS.entries()) put(name, buttons[at]?.value ?? 0);
  for (const [at, stick] of STICKS.entries()) {
    const [x = 0, y = 0] = axes.slice(at * 2);
    const length = Math.hypot(x, y);
    const scale = length > DEAD_ZONE ? Math.min(1, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) / length : 0;
    for (const [way, value] of Object.entries({ Left: -x, Right: x, Up: -y, Down: y })) put(stick + way, value * scale);
  }
  return values;
}

/** The connected pads. A page that embeds the game can forbid them, and then asking throws. */
export function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/** Reads gamepads before each tick. A build has it when the input map or a script names a pad's control. */
export const Gamepads: Feature = (game) =>
  game.use(Page).whenOpen(({ signal }) => {
    /** A pad takes the first free seat and keeps it, whichever index the browser gives it. */
    const seats = Array.from({ length: MAX_PLAYERS }, () => ({ index: -1, sent: new Map<string, number>() }));
    const poll = (): void => {
      const pads = connectedGamepads();
      for (const [at, seat] of seats.entries()) {
        const pad =
          pads.find(({ index }) => index === seat.index) ??
          pads.find(({ index }) => seats.every((other) => other.index !== index));
        seat.index = pad?.index ?? -1;
        const values = pad ? readGamepad(pad) : new Map<string, number>();
        for (const name of new Set([...seat.sent.keys(), ...values.keys()])) {
          const value = values.get(name) ?? 0;
          if (value !== (seat.sent.get(name) ?? 0)) game.outside.send(["pad", at + 1, name, value]);
        }
        seat.sent = values;
      }
    };
    signal.addEventListener("abort", game.outside.polling.on(poll));
  });
