import { Entity } from "./entity.ts";
import type { Snapshot } from "./game.ts";
import { notState } from "./state.ts";

/** Built-in objects whose contents no copy reaches, by their `Object.prototype.toString` tag. */
const SEALED = /^\[object (\w*Generator|Promise|Weak\w+|Date|ArrayBuffer|\w+ Iterator)\]$/;

const privateByClass = new WeakMap<object, boolean>();

/** Not if they are only caches, as in `Entity` and in a class that has a static `privateIsCache`. */
export function hasPrivateMembers(type: object | null | undefined): boolean {
  if (typeof type !== "function" || type === Entity || "privateIsCache" in type) return false;
  let has = privateByClass.get(type);
  if (has === undefined) {
    has = /\.\s*#[\p{L}_$]/u.test(String(type)) || hasPrivateMembers(Object.getPrototypeOf(type));
    privateByClass.set(type, has);
  }
  return has;
}

function causeIn(member: unknown): string | undefined {
  if (typeof member === "function") return String(member).startsWith("class") ? undefined : "a closure";
  if (typeof member !== "object" || member === null || notState in member) return undefined;
  if (hasPrivateMembers(member.constructor)) return `the #private members of ${member.constructor.name}`;
  const sealed = SEALED.exec(Object.prototype.toString.call(member));
  return sealed ? `a ${sealed[1].toLowerCase()}` : undefined;
}

/**
 * What a snapshot could not copy, in words, or `undefined` if restoring it is exact. To reach the tick of an inexact
 * one, restore an earlier exact one, or make the game again, and step on from there. `harmless` are functions that are
 * known to hide no state.
 */
export function whyInexact({ parts }: Snapshot, harmless?: ReadonlySet<unknown>): string | undefined {
  for (const [name, copies] of parts) {
    if (!(copies instanceof Map)) continue;
    for (const copy of copies.values()) {
      if (typeof copy !== "object" || !copy || ArrayBuffer.isView(copy)) continue;
      const members = copy instanceof Map ? [...copy].flat() : copy instanceof Set ? copy : Object.values(copy);
      for (const member of members) {
        const cause = !harmless?.has(member) && causeIn(member);
        if (cause) return `${cause}, in the state of ${name}`;
      }
    }
  }
  return undefined;
}
