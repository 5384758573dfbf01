// Ids follow names, so a name must not depend on the order of things in the file.

import { Hash } from "../../../../engine/core/hash.ts";

export function cleanName(name: string): string {
  return name
    .replace(/[/#]/g, "-")
    .replace(/\p{Cc}/gu, "")
    .trim()
    .normalize();
}

export function fingerprintOf(...parts: (string | ArrayLike<number>)[]): string {
  const hash = new Hash();
  for (const part of parts) {
    if (typeof part === "string") hash.text(part);
    else hash.numbers(part as Float64Array);
  }
  return String(hash.value);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Gives each item its wanted name. Those that want the same one are numbered in the order of `rank`. */
export function uniqueNames<Item>(
  items: Iterable<Item>,
  wanted: (item: Item) => string,
  rank: (item: Item) => string = () => "",
): Map<Item, string> {
  const rivals = new Map<string, Item[]>();
  for (const item of items) {
    const name = wanted(item);
    if (!rivals.get(name)?.push(item)) rivals.set(name, [item]);
  }
  const names = new Map<Item, string>();
  for (const [name, group] of rivals) {
    const ranked = group.map((item) => ({ item, key: group.length > 1 ? rank(item) : "" }));
    let count = 1;
    for (const [at, { item }] of ranked.sort((a, b) => compareText(a.key, b.key)).entries()) {
      do count++;
      while (at > 0 && rivals.has(`${name} ${count - 1}`));
      names.set(item, at === 0 ? name : `${name} ${count - 1}`);
    }
  }
  return names;
}
