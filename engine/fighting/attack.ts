import { notState } from "../core/state.ts";
import type { AttackValues } from "./move-fields.ts";

/** One contact's own copy of an attack. Changing it changes nothing else, and it can be read only during its event. */
export interface Attack extends AttackValues {
  /** The name of the move or projectile. */
  readonly move: string;
  readonly isProjectile: boolean;
  /** The defender was starting an attack of its own. */
  readonly isCounter: boolean;
  /** Where the boxes met, on the stage. */
  readonly x: number;
  readonly y: number;
  /** Set it in `onAttacked` to overrule the defender's guard. After that event it says what happened. */
  result: "hit" | "block" | "ignore" | undefined;
}

/** Lends an attack for one event. */
export function lend(attack: Attack, event: string, use: (attack: Attack) => void): void {
  let isOver = false;
  const check = <Result>(result: () => Result): Result => {
    if (!isOver) return result();
    throw new Error(`This attack ended with ${event}. Attacks are not kept: copy what you need during the event.`);
  };
  const lent = new Proxy(attack, {
    // A script that keeps it must not break snapshots.
    has: (target, key) => key === notState || key in target,
    get: (target, key) => check(() => Reflect.get(target, key)),
    set: (target, key, value) => check(() => Reflect.set(target, key, value)),
  });
  try {
    use(lent);
  } finally {
    isOver = true;
  }
}
