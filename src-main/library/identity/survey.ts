// Works out the id of every file from one scan and from what the last one showed. It writes nothing.

import { randomUUID } from "node:crypto";
import type { Problem } from "../../../engine/core/problem.ts";
import type { Project } from "../../project/project.ts";
import type { Content } from "../content.ts";
import { inBatches } from "../lanes.ts";
import { readStamp, type Scan } from "../scan.ts";
import { type Arrival, type Claim, matchArrivals, rankOf } from "./match.ts";
import { isMeta, type Meta, readMeta } from "./meta.ts";
import type { Copy, Move } from "./repoint.ts";

/** What was last seen at an asset path. */
export interface Sighting {
  meta: Meta;
  metaStamp: string;
  /** The file's, when it had `hash`. */
  stamp?: string;
  hash?: string;
  /** When the file was first missed. */
  goneAt?: number;
}

export interface Survey extends Scan {
  /** The files, sorted, without those that are still being written and have never been seen whole. */
  paths: string[];
  metas: Map<string, Meta>;
  /** By asset path: the `.meta` files that could be read, orphans included, and why the others could not. */
  onDisk: Map<string, Meta>;
  damaged: Map<string, Problem>;
  /** The claim that each file's `.meta` came from, where there was one. */
  claims: Map<string, Claim>;
  copies: Copy[];
  moves: Move[];
}

export interface Senses {
  project: Project;
  seen: ReadonlyMap<string, Sighting>;
  isUnfinished(path: string, stamp: string): boolean;
  contentOf(path: string, stamp: string): Promise<Content>;
}

async function readMetas({ stamps }: Scan, { project, seen }: Senses): Promise<Pick<Survey, "onDisk" | "damaged">> {
  const onDisk = new Map<string, Meta>();
  const damaged = new Map<string, Problem>();
  const paths = [...stamps.keys()].filter((path) => path.endsWith(".meta")).map((path) => path.slice(0, -5));
  const reads = await inBatches(paths.sort(), (path) => {
    const known = seen.get(path);
    return known && known.metaStamp === stamps.get(`${path}.meta`) ? known.meta : readMeta(project, path);
  });
  for (const [at, read] of reads.entries()) {
    if (isMeta(read)) onDisk.set(paths[at], read);
    else if (read) damaged.set(paths[at], read);
  }
  return { onDisk, damaged };
}

function claimsOf(onDisk: Map<string, Meta>, seen: Senses["seen"], seenById: Map<string, Sighting>): Claim[] {
  const claimOf = (at: string, meta: Meta, isOnDisk: boolean): Claim => {
    const here = seen.get(at)?.meta.id === meta.id ? seen.get(at) : undefined;
    const { hash = meta.hash, stamp } = here ?? seenById.get(meta.id) ?? {};
    return { at, meta, isOnDisk, hash, inode: stamp && readStamp(stamp).inode, wasOrphan: Boolean(here?.goneAt) };
  };
  const ids = new Set([...onDisk.values()].map(({ id }) => id));
  return [
    ...[...onDisk].map(([at, meta]) => claimOf(at, meta, true)),
    ...[...seen].filter(([, { meta }]) => !ids.has(meta.id)).map(([at, { meta }]) => claimOf(at, meta, false)),
  ];
}

/** Gives each file the claim that it has a right to, if any. Two files may still claim one id. */
async function assignClaims(survey: Survey, all: readonly Claim[], senses: Senses): Promise<void> {
  const { stamps, paths, damaged, claims } = survey;
  const loose: Claim[] = [];
  for (const claim of all) {
    // While a .meta cannot be read, its file goes on under the id that it had.
    if (stamps.has(claim.at) && (claim.isOnDisk || damaged.has(claim.at))) claims.set(claim.at, claim);
    else if (!damaged.has(claim.at)) loose.push(claim);
  }
  const suspects = paths.filter((path) => {
    const [stamp, known] = [stamps.get(path) as string, senses.seen.get(path)];
    if (damaged.has(path) || senses.isUnfinished(path, stamp)) return false;
    return !claims.has(path) || (known?.meta.id === claims.get(path)?.meta.id && known?.hash && known.stamp !== stamp);
  });
  if (loose.length === 0 && suspects.filter((path) => claims.has(path)).length < 2) return;
  const looked = await inBatches(suspects, async (path): Promise<Arrival> => {
    const { hash } = await senses.contentOf(path, stamps.get(path) as string);
    return { path, hash, inode: readStamp(stamps.get(path)).inode, own: claims.get(path) };
  });
  const arrivals = looked.filter(({ hash, own }) => hash !== own?.hash);
  for (const [{ path }, claim] of matchArrivals(arrivals, loose)) claims.set(path, claim);
}

export async function survey(scan: Scan, senses: Senses): Promise<Survey> {
  const { seen } = senses;
  const { stamps } = scan;
  const isKnown = (path: string): boolean => seen.has(path) && stamps.has(`${path}.meta`);
  const paths = [...stamps]
    .filter(([path, stamp]) => !path.endsWith(".meta") && (isKnown(path) || !senses.isUnfinished(path, stamp)))
    .map(([path]) => path)
    .sort();
  const read = await readMetas(scan, senses);
  const result: Survey = { ...scan, ...read, paths, metas: new Map(), claims: new Map(), copies: [], moves: [] };
  const { metas, claims, copies, moves } = result;
  const isPresent = ({ goneAt }: Sighting): number => Number(!goneAt);
  const sightings = [...seen.values()].sort((a, b) => isPresent(a) - isPresent(b));
  const seenById = new Map(sightings.map((sighting) => [sighting.meta.id, sighting]));
  await assignClaims(result, claimsOf(read.onDisk, seen, seenById), senses);

  const ranked = paths.flatMap((path) => {
    const claim = claims.get(path);
    const rememberedPath = claim && seenById.get(claim.meta.id)?.meta.path;
    return claim ? { path, claim, rank: rankOf(path, claim, readStamp(stamps.get(path)).inode, rememberedPath) } : [];
  });
  const taken = new Set<string>();
  for (const { path, claim } of ranked.sort((a, b) => b.rank - a.rank)) {
    const { meta } = claim;
    const from = meta.path;
    if (taken.has(meta.id)) {
      const id = randomUUID();
      metas.set(path, { ...meta, id, path, parts: undefined });
      copies.push({ from, path, id, originalId: meta.id });
    } else {
      taken.add(meta.id);
      metas.set(path, from === path ? meta : { ...meta, path });
      if (from !== path) moves.push({ from, path, id: meta.id });
    }
  }
  return result;
}
