// Numpad notation: 5 is neutral, 6 forward, 2 down and so on, as on a keypad, for a fighter who faces right.

/** What a controller holds is one integer: these bits, and one for each button from A to Z. */
export const UP = 1;
export const DOWN = 2;
export const LEFT = 4;
export const RIGHT = 8;
export const DIRECTIONS = 15;

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const buttonBit = (letter: string): number => 16 << LETTERS.indexOf(letter);

export const lettersOf = (held: number): string[] => [...LETTERS].filter((letter) => held & buttonBit(letter));

/** Opposite directions cancel out. */
export function directionOf(held: number, facing: number): number {
  const across = (held & RIGHT ? 1 : 0) - (held & LEFT ? 1 : 0);
  return 5 + across * facing + (held & UP ? 3 : 0) - (held & DOWN ? 3 : 0);
}

/** 1 forward, −1 back, or 0. */
export const forwardOf = (direction: number): number => ((direction - 1) % 3) - 1;

export function bitsOf(direction: number, facing: number): number {
  const across = forwardOf(direction) * facing;
  return (direction > 6 ? UP : direction < 4 ? DOWN : 0) | (across > 0 ? RIGHT : across < 0 ? LEFT : 0);
}

export interface Step {
  direction: number;
  /** A bit for each direction that counts as this one. */
  accepts: number;
  isCharge: boolean;
}

export interface Command {
  steps: readonly Step[];
  buttons: number;
  /** Any one of the buttons will do, in place of all together. */
  isAny: boolean;
}

export const CHARGE_FRAMES = 40;
const MAX_STEPS = 12;

/** A straight direction with its diagonals. */
const SIDES: Readonly<Record<string, string>> = { 2: "123", 4: "147", 6: "369", 8: "789" };
/** A normal is told apart by crouching, so 5 is anything else. */
const ALONE: Readonly<Record<string, string>> = { 2: "123", 5: "456789", 8: "789" };

function stepOf(digit: string, accepted: string = digit, isCharge = false): Step {
  const accepts = [...accepted].reduce((bits, one) => bits | (1 << Number(one)), 0);
  return { direction: Number(digit), accepts, isCharge };
}

/** Undefined for an empty input. Throws if it is not notation. */
export function parseCommand(input: string): Command | undefined {
  const text = input.replace(/\s/g, "").toUpperCase();
  if (text === "") return undefined;
  const [, motion, letters] = /^((?:[1-9]|\[[1-9]\])*)\+?([A-Z](?:\+[A-Z])*|[A-Z](?:\/[A-Z])+)?$/.exec(text) ?? [];
  const parts = motion?.match(/\[.\]|./g) ?? [];
  if (motion === undefined || parts.length > MAX_STEPS || (!letters && parts.length < 2)) {
    throw new Error(
      `"${input}" is no input. Write directions and then one-letter buttons, as in 2M, 236L/M, [4]6H or L+M.`,
    );
  }
  const steps = parts.flatMap((part, at) => {
    if (part.length > 1) return stepOf(part[1], SIDES[part[1]], true);
    if (parts.length === 1) return stepOf(part, ALONE[part]);
    if (parts[at - 1]?.length > 1) return stepOf(part, SIDES[part]);
    return part === parts[at - 1] ? [stepOf("5"), stepOf(part)] : stepOf(part);
  });
  const buttons = (letters?.split(/\W/) ?? []).reduce((bits, letter) => bits | buttonBit(letter), 0);
  return { steps, buttons, isAny: text.includes("/") };
}

/** What a controller holds on each frame to enter a command. */
export function spell({ steps, buttons, isAny }: Command, facing: number): number[] {
  const frames = steps.flatMap(({ direction, isCharge }) =>
    new Array<number>(isCharge ? CHARGE_FRAMES : 1).fill(bitsOf(direction, facing)),
  );
  return [...frames.slice(0, -1), (frames.at(-1) ?? 0) | (isAny ? buttons & -buttons : buttons)];
}

/** What to give a fighter's `controls` on each frame, to enter an input such as "236H" or hold a direction such as "4". */
export function controlsFor(input: string, facing: number): number[] {
  if (/^[1-9]$/.test(input)) return [bitsOf(Number(input), facing)];
  const command = parseCommand(input);
  return command ? spell(command, facing) : [0];
}
