// Decides which `.meta` belongs to which file. It touches no disk.

import { posix } from "node:path";
import type { Meta } from "./meta.ts";

/** A `.meta`, on disk or only remembered, and what is known of the file that it last described. */
export interface Claim {
  meta: Meta;
  /** The asset path beside which it lies or lay. */
  at: string;
  isOnDisk: boolean;
  hash?: string;
  inode?: string;
  /** An earlier look found no file there. */
  wasOrphan: boolean;
}

/** A file with no `.meta`, or whose content is no longer what its `.meta` described. */
export interface Arrival {
  path: string;
  hash: string;
  inode: string;
  own?: Claim;
}

type Key = (facts: { path: string; hash?: string; inode?: string }) => string | undefined;

const folded = (path: string): string => path.normalize().toLowerCase();
const byContent =
  (also: Key): Key =>
  (facts) =>
    facts.hash && `${facts.hash} ${folded(posix.extname(facts.path))} ${also(facts)}`;

/** Files with equal bytes are told apart by what else they kept. */
const CONTENT_KEYS = [
  byContent(({ path }) => folded(path)),
  byContent(({ inode }) => inode),
  byContent(({ path }) => posix.basename(path)),
  byContent(() => ""),
];

function pair(matches: Map<Arrival, Claim>, arrivals: readonly Arrival[], claims: readonly Claim[], key: Key): void {
  const taken = new Set(matches.values());
  const free = new Map<string | undefined, Claim[]>();
  for (const claim of claims.toReversed()) {
    const text = key({ ...claim, path: claim.at });
    if (text && !taken.has(claim) && !free.get(text)?.push(claim)) free.set(text, [claim]);
  }
  for (const arrival of arrivals) {
    const claim = !matches.has(arrival) && free.get(key(arrival))?.pop();
    if (claim) matches.set(arrival, claim);
  }
}

/**
 * New bytes under an old name are an edit, even if they came by a rename or the old bytes were kept as a backup. Only
 * when files have traded places, or taken a place that was vacant, do the ids go with the bytes.
 */
function dropEdits(matches: Map<Arrival, Claim>, arrivals: readonly Arrival[]): void {
  const owners = new Map(arrivals.map((arrival) => [arrival.own, arrival]));
  for (let size = -1; size !== matches.size; ) {
    size = matches.size;
    const taken = new Set(matches.values());
    for (const [arrival, claim] of matches) {
      const { own } = arrival;
      const owner = owners.get(claim);
      if ((own && !own.wasOrphan && !taken.has(own)) || (owner && !matches.has(owner))) matches.delete(arrival);
    }
  }
}

/** Pairs arrivals with the claims that have lost their files. */
export function matchArrivals(arrivals: readonly Arrival[], loose: readonly Claim[]): Map<Arrival, Claim> {
  const matches = new Map<Arrival, Claim>();
  const claims = [...loose, ...arrivals.flatMap(({ own }) => own ?? [])];
  for (const key of CONTENT_KEYS) pair(matches, arrivals, claims, key);
  dropEdits(matches, arrivals);

  const bare = arrivals.filter(({ own }) => !own);
  pair(matches, bare, loose, ({ path }) => folded(path));
  const unknown = loose.filter(({ hash }) => !hash);
  pair(matches, bare, unknown, ({ path }) => posix.basename(path));
  return matches;
}

/** Of the files that claim one id, the highest rank keeps it. */
export function rankOf(path: string, claim: Claim, inode: string, rememberedPath: string | undefined): number {
  const isAtHome = claim.meta.path === claim.at;
  const signs = [isAtHome && claim.at === path, isAtHome, rememberedPath === path, claim.inode === inode];
  return signs.reduce((rank, sign) => rank * 2 + Number(sign), 0);
}
