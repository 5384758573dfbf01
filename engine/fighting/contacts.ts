// Finds every meeting of boxes in a tick. None is resolved until all are known, so trades are fair.

import type { Actor } from "./actor.ts";
import type { Attack } from "./attack.ts";
import { type Box, meeting } from "./boxes.ts";
import type { Combatant } from "./combatant.ts";
import { covers } from "./move-fields.ts";
import type { MatchRules } from "./rules.ts";

export interface Contact {
  /** The attacker itself, or its projectile. */
  source: Actor;
  attacker: Combatant;
  defender: Combatant;
  attack: Attack;
}

export interface Contacts {
  strikes: Contact[];
  /** Each side of each clash. */
  clashes: Contact[];
}

function isVulnerable(defender: Combatant, attacker: Combatant, source: Actor, rules: MatchRules): boolean {
  const { move, current, frame } = defender;
  if (defender.health <= 0 || move === "down" || move === "getUp") return false;
  if (move === "fall" && defender.juggled >= rules.juggles) return false;
  const kind = source.attack.level === "throw" ? "throws" : source === attacker ? "strikes" : "projectiles";
  if (kind === "throws" && (!defender.isGrounded || defender.isHurt || defender.isBlocking)) return false;
  return !current.invulnerable.some(
    (range) => covers(range, frame) && (range.against === "all" || range.against === kind),
  );
}

function contactOf(source: Actor, attacker: Combatant, defender: Combatant, shared: Box): Contact {
  const attack: Attack = {
    ...source.attack,
    move: source.move,
    isProjectile: source !== attacker,
    isCounter: defender.frame <= defender.current.lastActive,
    x: ((shared.minX + shared.maxX) / 2) | 0,
    y: ((shared.minY + shared.maxY) / 2) | 0,
    result: undefined,
  };
  return { source, attacker, defender, attack };
}

export function gatherContacts(fighters: readonly Combatant[], rules: MatchRules): Contacts {
  const armed: { source: Actor; attacker: Combatant }[] = [];
  for (const attacker of fighters) {
    if (attacker.hitboxes.length > 0 && !attacker.isFrozen) armed.push({ source: attacker, attacker });
    for (const source of attacker.projectiles) if (!source.isSpent) armed.push({ source, attacker });
  }
  const strikes: Contact[] = [];
  for (const { source, attacker } of armed) {
    for (const defender of fighters) {
      if (!attacker.isAgainst(defender) || source.met.includes(defender.id)) continue;
      const shared = meeting(source.hitboxes, source, defender.hurtboxes, defender);
      if (shared && isVulnerable(defender, attacker, source, rules)) {
        strikes.push(contactOf(source, attacker, defender, shared));
      }
    }
  }
  const idle = armed.filter(
    ({ source }) => source.attack.level !== "throw" && strikes.every((strike) => strike.source !== source),
  );
  const clashes: Contact[] = [];
  for (const { source, attacker } of idle) {
    for (const { source: other, attacker: defender } of idle) {
      if (!attacker.isAgainst(defender) || source.met.includes(defender.id) || other.met.includes(attacker.id))
        continue;
      const shared = meeting(source.hitboxes, source, other.hitboxes, other);
      if (shared) clashes.push(contactOf(source, attacker, defender, shared));
    }
  }
  return { strikes, clashes };
}
