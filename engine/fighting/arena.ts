// One tick of a fight, in two halves. Scripts update between them, when the frame's boxes are set but have not met.

import { act, flyProjectiles, struggle } from "./acting.ts";
import type { Combatant } from "./combatant.ts";
import { gatherContacts } from "./contacts.ts";
import { moveAll } from "./motion.ts";
import { resolveContacts } from "./resolve.ts";
import type { MatchRules } from "./rules.ts";

export function findOpponents(fighters: readonly Combatant[]): void {
  for (const fighter of fighters) {
    let nearest: Combatant | null = null;
    for (const other of fighters) {
      if (!fighter.isAgainst(other)) continue;
      if (!nearest || Math.abs(other.x - fighter.x) < Math.abs(nearest.x - fighter.x)) nearest = other;
    }
    fighter.opponent = nearest;
  }
}

export function beginFrame(fighters: readonly Combatant[]): void {
  findOpponents(fighters);
  for (const fighter of fighters) {
    flyProjectiles(fighter);
    act(fighter);
    fighter.placeBoxes();
  }
  for (const fighter of fighters) struggle(fighter);
}

/** With `isLive` off, as after a round has ended, attacks pass through. */
export function endFrame(fighters: readonly Combatant[], rules: MatchRules, isLive: boolean = true): void {
  moveAll(fighters, rules);
  if (isLive) resolveContacts(gatherContacts(fighters, rules), rules);
}
