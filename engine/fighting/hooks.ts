import type { Attack } from "./attack.ts";
import type { Phase } from "./bout.ts";
import type { Combatant } from "./combatant.ts";

/** What the scripts of a fighter's entity may have. `target` is always the opponent. */
export interface FighterHooks {
  /** First, on the defender, before blocking is worked out. It may change the attack, or set its `result`. */
  onAttacked?(target: Combatant, attack: Attack): void;
  /** Second, on the attacker: the last chance to change the attack. The meter is paid after it. */
  onAttackHit?(target: Combatant, attack: Attack): void;
  /** In place of `onAttackHit`, when it is blocked. */
  onAttackBlocked?(target: Combatant, attack: Attack): void;
  /** Third, on the defender, whose health and stun have just changed. `attack.damage` is what it lost. */
  onGetHit?(target: Combatant, attack: Attack): void;
  /** In place of `onGetHit`, when it is blocked. */
  onBlocking?(target: Combatant, attack: Attack): void;
  /** Hitboxes met and neither reached a hurtbox. Each side gets its own attack. */
  onAttackClashed?(target: Combatant, attack: Attack): void;
  /** On both, when a throw is broken. */
  onThrowTech?(target: Combatant): void;
  /** A move or a state began. */
  onMoveStart?(name: string): void;
  /** It left the ground, by a jump, a move or a hit. */
  onTakeOff?(): void;
  onLand?(): void;
  /** On the entity that has the `match` component, as each phase begins. */
  onMatchPhase?(phase: Phase): void;
}

export type AttackEvent = Extract<keyof FighterHooks, `onAttack${string}` | "onGetHit" | "onBlocking">;
