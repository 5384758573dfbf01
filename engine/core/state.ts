// A snapshot lists every object that the tracked roots reach, each with a shallow copy. Restoring writes those copies
// back into the same objects, so references, classes and cycles survive and no feature needs its own serialiser.
// `#private` members are out of its reach, which makes them the place for caches.

import { Hash } from "./hash.ts";

/** Objects with this property are services, not state: snapshots keep the reference and do not look inside. */
export const notState: unique symbol = Symbol("not state");

/** State that is not a graph of plain objects, such as a physics engine's memory. */
export interface CustomState<Saved = unknown> {
  save(): Saved;
  load(saved: Saved): void;
  hash(hash: Hash): void;
}

interface TrackOptions {
  /** False leaves it out of checksums. */
  hashed?: boolean;
  /** In place of hashing all that the root reaches. */
  hash?(hash: Hash): void;
}

export type StateSnapshot = ReadonlyMap<string, unknown>;

type Plain = Record<string, unknown>;
type Copies = Map<object, object>;

function isState(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(notState in value);
}

function forEachMember(object: object, visit: (member: unknown) => void): void {
  if (Array.isArray(object) || object instanceof Set) for (const member of object) visit(member);
  else {
    for (const [key, member] of object instanceof Map ? object : Object.entries(object)) {
      visit(key);
      visit(member);
    }
  }
}

function copyOf(object: object): object {
  if (Array.isArray(object) || ArrayBuffer.isView(object)) return (object as unknown[]).slice();
  if (object instanceof Map) return new Map(object);
  if (object instanceof Set) return new Set(object);
  return { ...object };
}

function writeBack(object: object, copy: object): void {
  if (ArrayBuffer.isView(object)) (object as Uint8Array).set(copy as Uint8Array);
  else if (Array.isArray(object)) {
    object.length = (copy as unknown[]).length;
    for (let i = 0; i < object.length; i++) object[i] = (copy as unknown[])[i];
  } else if (object instanceof Map) {
    object.clear();
    for (const [key, member] of copy as Map<unknown, unknown>) object.set(key, member);
  } else if (object instanceof Set) {
    object.clear();
    for (const member of copy as Set<unknown>) object.add(member);
  } else {
    const keys = Object.keys(object);
    // Key order is visible to scripts, so an object whose keys changed is rebuilt.
    if (keys.join() !== Object.keys(copy).join()) for (const key of keys) delete (object as Plain)[key];
    Object.assign(object, copy);
  }
}

/** Saves and restores all that `root` reaches, short of the objects that `isOutside` accepts. */
export function graphState(root: object, isOutside?: (object: object) => boolean): CustomState<Copies> {
  return {
    save() {
      const copies: Copies = new Map([[root, copyOf(root)]]);
      const add = (member: unknown): void => {
        if (isState(member) && !copies.has(member) && !isOutside?.(member)) copies.set(member, copyOf(member));
      };
      // A map's iterator reaches entries added on the way, so depth costs no stack.
      for (const object of copies.keys()) if (!ArrayBuffer.isView(object)) forEachMember(object, add);
      return copies;
    },
    load(copies) {
      for (const [object, copy] of copies) if (!Object.isFrozen(object)) writeBack(object, copy);
    },
    hash(hash) {
      const seen = new Map<object, number>([[root, 0]]);
      const add = (member: unknown): void => {
        if (typeof member === "number") hash.number(member);
        else if (isState(member)) {
          if (!seen.has(member)) seen.set(member, seen.size);
          hash.word(seen.get(member) as number);
        } else if (Object(member) === member) hash.word(-1);
        else hash.text(String(member));
      };
      for (const object of seen.keys()) {
        hash.word(-2);
        if (ArrayBuffer.isView(object)) hash.numbers(object as Float64Array);
        else forEachMember(object, add);
      }
    },
  };
}

function hashOf(name: string, part: CustomState): number {
  const hash = new Hash();
  hash.text(name);
  part.hash(hash);
  return hash.value;
}

/** Everything that decides how a game goes on. */
export class State {
  #parts = new Map<string, { part: CustomState; initial: unknown; initialHash: number }>();

  /** Covers `root` and all that it reaches. Call it while `root` still has its initial contents. */
  track<Root extends object>(name: string, root: Root, { hashed = true, hash }: TrackOptions = {}): Root {
    this.trackCustom(name, { ...graphState(root), ...(hash && { hash }), ...(!hashed && { hash() {} }) });
    return root;
  }

  trackCustom<Saved>(name: string, part: CustomState<Saved>): void {
    if (this.#parts.has(name)) throw new Error(`The state name "${name}" is taken.`);
    this.#parts.set(name, { part, initial: part.save(), initialHash: hashOf(name, part) });
  }

  snapshot(): StateSnapshot {
    return new Map([...this.#parts].map(([name, { part }]) => [name, part.save()]));
  }

  restore(snapshot: StateSnapshot): void {
    for (const [name, { part, initial }] of this.#parts) part.load(snapshot.has(name) ? snapshot.get(name) : initial);
  }

  /** An untouched part adds nothing, so hosts that install different unused features still agree. */
  checksum(): string {
    let sum = 0;
    for (const [name, { part, initialHash }] of this.#parts) sum ^= hashOf(name, part) ^ initialHash;
    return (sum >>> 0).toString(16).padStart(8, "0");
  }
}
