import { ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Command } from "../../../engine/fighting/notation.ts";

/** By the keypad's digit: its name, and its angle clockwise from up. */
const DIRECTIONS: Readonly<Partial<Record<number, readonly [string, number]>>> = {
  1: ["down-back", 225],
  2: ["down", 180],
  3: ["down-forward", 135],
  4: ["back", 270],
  6: ["forward", 90],
  7: ["up-back", 315],
  8: ["up", 0],
  9: ["up-forward", 45],
};

/** An input's directions as a game's move list would show them, for a fighter who faces right. */
export function InputReading({ command }: { command: Command }): ReactNode {
  const steps = command.steps.flatMap(({ direction, isCharge }, place) => {
    const [name, angle] = DIRECTIONS[direction] ?? [];
    return name ? { place, name: isCharge ? `hold ${name}` : name, angle, isCharge } : [];
  });
  if (steps.length === 0) return null;
  const spoken = steps.map(({ name }) => name).join(", ");
  return (
    <span className="move-input muted" role="img" aria-label={spoken} title={spoken}>
      {steps.map(({ place, angle, isCharge }) => (
        <span key={place} data-held={isCharge || undefined}>
          <ArrowUp style={{ rotate: `${angle}deg` }} />
        </span>
      ))}
    </span>
  );
}
