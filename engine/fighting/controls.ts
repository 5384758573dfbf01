import type { InputService } from "../input/input.ts";
import { buttonBit, DOWN, LEFT, LETTERS, RIGHT, UP } from "./notation.ts";

const BITS = new Map<string, number>([
  ...Object.entries({ up: UP, down: DOWN, left: LEFT, right: RIGHT }),
  ...[...LETTERS].map((letter) => [letter, buttonBit(letter)] as const),
]);

/** For each name: player 1's key, player 2's, and the gamepad's controls. */
const USUAL = {
  up: ["KeyW", "ArrowUp", "PadUp", "PadLeftStickUp"],
  down: ["KeyS", "ArrowDown", "PadDown", "PadLeftStickDown"],
  left: ["KeyA", "ArrowLeft", "PadLeft", "PadLeftStickLeft"],
  right: ["KeyD", "ArrowRight", "PadRight", "PadLeftStickRight"],
  L: ["KeyF", "Comma", "PadX"],
  M: ["KeyG", "Period", "PadY"],
  H: ["KeyH", "Slash", "PadB"],
};

/** Gives a player the usual controls for whatever the input map leaves out. */
export function bindUsualControls(input: InputService, player: number): void {
  for (const [name, [first, second, ...pad]] of Object.entries(USUAL)) {
    const keys = [first, second].slice(player - 1, player);
    if (!input.binding(name, player))
      input.map.push({ name, type: "state", player, controls: [...keys, ...pad], negative: [] });
  }
}

/** What a player holds, from the entries of the input map that are named up, down, left, right or A to Z. */
export function readControls(input: InputService, player: number): number {
  let held = 0;
  for (const named of input.map) {
    const bit = named.player === player && BITS.get(named.name);
    if (bit && input.down(named.name, player)) held |= bit;
  }
  return held;
}
