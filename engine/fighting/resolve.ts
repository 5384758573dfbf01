// Turns contacts into events, damage and stun. Every contact takes each step before any takes the next.

import { clamp } from "../core/scalar.ts";
import { breakThrow } from "./acting.ts";
import { lend } from "./attack.ts";
import { type Combatant, Projectile } from "./combatant.ts";
import type { Contact, Contacts } from "./contacts.ts";
import type { AttackEvent } from "./hooks.ts";
import { LARGEST } from "./move-fields.ts";
import { directionOf, forwardOf } from "./notation.ts";
import type { MatchRules } from "./rules.ts";

/** The upward speed of a fall that no launch began. */
const TOPPLE = 70;
const AMOUNTS = ["damage", "chip", "hitstun", "blockstun", "hitstop", "launch", "tech"] as const;

function announce(event: AttackEvent, fighter: Combatant, target: Combatant, { attack }: Contact): void {
  lend(attack, event, (lent) => fighter.tell((hooks) => hooks[event]?.(target, lent)));
}

const isThrow = ({ attack }: Contact): boolean => attack.level === "throw";

function guards({ attacker, defender, attack: { level } }: Contact, rules: MatchRules): boolean {
  if (level === "unblockable" || level === "throw" || !(defender.isFree || defender.isBlocking)) return false;
  if (defender.autoGuard) return defender.isGrounded || rules.airBlock;
  // Back is away from the attacker, who may have jumped over.
  const direction = directionOf(defender.inputs.held, Math.sign(attacker.x - defender.x) || defender.facing);
  if (forwardOf(direction) >= 0 && !defender.isBlocking) return false;
  if (!defender.isGrounded || defender.definition.flies) return rules.airBlock || defender.isGrounded;
  return level === "high" || direction < 4 === (level === "low");
}

/** An attack meets each fighter once. A projectile ends there, unless it will be armed again. */
function spend({ source, defender, attack }: Contact): void {
  source.met.push(defender.id);
  if (source instanceof Projectile && attack.result !== "ignore") {
    source.isSpent = source.current.rearm.every((frame) => frame <= source.frame);
  }
}

function freeze(fighter: Combatant, { attack }: Contact): void {
  fighter.hitstop = Math.max(fighter.hitstop, attack.hitstop | 0);
}

function reward(contact: Contact): void {
  const { attacker, attack } = contact;
  // Scripts may have left fractions.
  for (const name of AMOUNTS) attack[name] = clamp(attack[name], 0, LARGEST) | 0;
  const gain = attack.result === "hit" ? attack.meter : attack.meter / 2;
  attacker.meter = clamp(attacker.meter + (gain | 0), 0, attacker.definition.maxMeter);
  if (attack.isProjectile) return;
  if (attacker.contact !== "hit") attacker.contact = attack.result === "hit" ? "hit" : "block";
  freeze(attacker, contact);
}

function fall({ defender, attack, source }: Contact): void {
  const wasFalling = defender.move === "fall";
  defender.juggled = wasFalling ? defender.juggled + 1 : 0;
  defender.isKnockedDown = attack.knockdown || defender.health === 0 || (wasFalling && defender.isKnockedDown);
  defender.start("fall", attack.hitstun);
  if (defender.definition.flies) {
    if (defender.health === 0) defender.start("down");
    return;
  }
  defender.slide = 0;
  defender.vx = (attack.knockback * source.facing) | 0;
  defender.vy = attack.launch || TOPPLE;
}

function takeHit(contact: Contact, rules: MatchRules): void {
  const { defender, attack, source } = contact;
  if (!defender.isHurt) defender.comboHits = defender.comboDamage = 0;
  const scale = Math.max(rules.minDamage, 100 - rules.comboScaling * defender.comboHits);
  attack.damage = ((attack.damage * scale * (attack.isCounter ? rules.counterDamage : 100)) / 10_000) | 0;
  if (attack.isCounter) attack.hitstun += rules.counterStun;
  defender.health = Math.max(0, defender.health - attack.damage);
  defender.comboDamage += attack.damage;
  // A grab is not a hit of its own: the toss is.
  if (attack.damage > 0 || !isThrow(contact)) defender.comboHits++;
  defender.slide = (attack.knockback * source.facing) | 0;
  const { isGrounded, move, current, health } = defender;
  const isLow = ["crouch", "hurtLow", "blockLow"].includes(move) || (!current.isState && current.body === "crouching");
  if (!isGrounded || move === "fall" || attack.launch > 0 || attack.knockdown || health === 0) fall(contact);
  else defender.start(isThrow(contact) ? "held" : isLow ? "hurtLow" : "hurt", attack.hitstun);
  defender.techFrames = isThrow(contact) ? attack.tech : 0;
}

function takeBlock(contact: Contact): void {
  const { defender, attack, source } = contact;
  attack.damage = attack.chip;
  defender.health = Math.max(0, defender.health - attack.chip);
  defender.slide = (attack.blockKnockback * source.facing) | 0;
  const isLow =
    defender.isGrounded && attack.level !== "overhead" && (defender.direction < 4 || attack.level === "low");
  if (defender.health === 0) fall(contact);
  else defender.start(isLow ? "blockLow" : "block", attack.blockstun);
}

function present({ attacker, attack, source }: Contact): void {
  const { hitSound, hitEffect, blockSound, blockEffect } = attacker.definition;
  const place = { x: attack.x, y: attack.y, z: source.z, facing: source.facing };
  if (attack.result !== "hit") attacker.present(blockSound, blockEffect, place);
  else if (attack.damage === 0) attacker.present(attack.hitSound, attack.hitEffect, place);
  else attacker.present(attack.hitSound ?? hitSound, attack.hitEffect ?? hitEffect, place);
}

/** A strike beats a throw, and two throws break each other. */
function settleThrows(strikes: readonly Contact[]): Contact[] {
  return strikes.filter((contact) => {
    const { attacker, defender } = contact;
    const against = strikes.filter((other) => other.defender === attacker);
    if (!isThrow(contact) || against.length === 0) return true;
    const isMutual = against.every(isThrow) && strikes.every((other) => other.defender !== defender || isThrow(other));
    if (isMutual && attacker.id < defender.id) breakThrow(attacker, defender);
    return false;
  });
}

export function resolveContacts({ strikes, clashes }: Contacts, rules: MatchRules): void {
  for (const clash of clashes) announce("onAttackClashed", clash.attacker, clash.defender, clash);
  for (const clash of clashes) {
    spend(clash);
    present(clash);
    if (!clash.attack.isProjectile) freeze(clash.attacker, clash);
  }
  if (strikes.length === 0) return;

  const offered = settleThrows(strikes);
  for (const contact of offered) announce("onAttacked", contact.defender, contact.attacker, contact);
  for (const contact of offered) {
    contact.attack.result ??= guards(contact, rules) ? "block" : "hit";
    spend(contact);
  }
  const landed = offered.filter(({ attack }) => attack.result !== "ignore");
  const hits = new Set(landed.filter(({ attack }) => attack.result === "hit"));
  for (const contact of landed) {
    announce(hits.has(contact) ? "onAttackHit" : "onAttackBlocked", contact.attacker, contact.defender, contact);
    contact.attack.result = hits.has(contact) ? "hit" : "block";
    reward(contact);
  }
  for (const { attacker, attack } of hits) {
    if (!attack.isProjectile && attacker.definition.moves.has(attack.followUp)) attacker.start(attack.followUp);
  }
  // Blocks come first, so that one never ends the stun of a hit in the same tick.
  for (const contact of landed) if (!hits.has(contact)) takeBlock(contact);
  for (const contact of hits) takeHit(contact, rules);
  for (const contact of landed) {
    const { defender, attacker, attack } = contact;
    defender.struckBy = attack.isProjectile ? null : attacker;
    defender.timesStruck++;
    freeze(defender, contact);
    present(contact);
    announce(hits.has(contact) ? "onGetHit" : "onBlocking", defender, attacker, contact);
  }
}
