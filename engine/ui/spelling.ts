import type { Direction } from "./focus.ts";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/** Typing with a gamepad, as on an arcade's score table: up and down turn the last letter, right adds, left removes. */
export function spell(text: string, direction: Direction): string {
  if (direction === "Right" || (!text && direction !== "Left")) return text + LETTERS[0];
  const characters = [...text];
  const last = LETTERS.indexOf(characters.pop()?.toUpperCase() ?? "");
  if (direction !== "Left")
    characters.push(LETTERS[(last + (direction === "Up" ? 1 : LETTERS.length - 1)) % LETTERS.length]);
  return characters.join("");
}
