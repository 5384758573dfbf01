import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { isEqual } from "../../../engine/core/equal.ts";
import { FileError, type Problem, toProblem } from "../../../engine/core/problem.ts";
import type { Project } from "../../project/project.ts";
import { type Content, contentOf } from "../content.ts";
import { isDocument } from "../kinds.ts";
import { inBatches } from "../lanes.ts";
import { withLock } from "../lock.ts";
import { removeLeftovers, scan, stampOfFile } from "../scan.ts";
import { isMeta, type Meta, metaFile, printMeta, readMeta, writeMeta } from "./meta.ts";
import { type Copy, followMoves, repointCopies } from "./repoint.ts";
import { type Senses, type Sighting, type Survey, survey } from "./survey.ts";

/** How far apart the halves of a move, or the files of one copied folder, may arrive. */
const MEMORY_MS = 60_000;

/** Gives every file a `.meta` with an id of its own, and keeps that id with the file wherever it goes. */
export class Identities {
  #recentCopies: (Copy & { madeAt: number })[] = [];

  constructor(
    private readonly project: Project,
    /** By asset path. */
    readonly seen: Map<string, Sighting>,
  ) {}

  /** A damaged `.meta` is left as it is, and so is one whose file is missing. */
  async settle(isUnfinished: Senses["isUnfinished"]): Promise<Survey> {
    const { project, seen } = this;
    const contents = new Map<string, Promise<Content>>();
    const senses: Senses = {
      project,
      seen,
      isUnfinished,
      contentOf(path, stamp) {
        if (!contents.has(path + stamp)) contents.set(path + stamp, contentOf(project, path, stamp));
        return contents.get(path + stamp) as Promise<Content>;
      },
    };
    const look = async (): Promise<Survey> => survey(await scan(project.assetsFolder), senses);
    let found = await look();
    if (unsettledIn(found).length > 0) {
      await withLock(project, async () => {
        // Another process may have done the work, and a scan that ran during a move sees a folder twice.
        found = await look();
        await this.#write(found, senses);
      });
    }
    this.#remember(found);
    await removeLeftovers(project.assetsFolder, found);
    return found;
  }

  noteContent(path: string, stamp: string, hash: string): void {
    const sighting = this.seen.get(path);
    if (sighting && hash) Object.assign(sighting, { stamp, hash });
  }

  /** Changes `.meta` files, starting from what each holds now. Throws if one cannot be read. */
  edit(paths: readonly string[], change: (meta: Meta) => Meta): Promise<unknown> {
    return withLock(this.project, () =>
      inBatches(paths, async (path) => {
        await this.project.locate(`${path}.meta`);
        const meta = await readMeta(this.project, path);
        if (!isMeta(meta))
          throw new FileError(`${path}.meta`, meta?.message ?? "This file does not exist.", meta?.line);
        const changed = change({ ...meta, path });
        if (printMeta(changed) !== printMeta(meta)) await writeMeta(this.project, changed);
      }),
    );
  }

  async #write(found: Survey, senses: Senses): Promise<void> {
    const { project } = this;
    const { stamps, metas, claims, onDisk, damaged } = found;
    const write = async (path: string): Promise<void> => {
      const claim = claims.get(path);
      if (claim?.isOnDisk && !stamps.has(claim.at)) {
        // Renamed, not written and deleted: where letter case does not count, both names are one file.
        await rename(metaFile(project, claim.at), metaFile(project, path));
        onDisk.delete(claim.at);
      }
      if (!claim) {
        const { hash, isBinary } = await senses.contentOf(path, stamps.get(path) as string);
        metas.set(path, { version: 1, id: randomUUID(), path, hash: isBinary ? hash : undefined, settings: {} });
        this.seen.set(path, { meta: metas.get(path) as Meta, metaStamp: "", stamp: stamps.get(path), hash });
      }
      const meta = metas.get(path) as Meta;
      // A new file has no old bytes to keep safe, and this is many times faster.
      if (!claim && !stamps.has(`${path}.meta`))
        writeFileSync(metaFile(project, path), printMeta(meta), { flag: "wx" });
      else await writeMeta(project, meta);
      onDisk.set(path, meta);
      stamps.set(`${path}.meta`, stampOfFile(metaFile(project, path)));
    };
    await inBatches(unsettledIn(found), (path) =>
      write(path).catch((error) => {
        metas.delete(path);
        damaged.set(path, toProblem(error, `${path}.meta`));
      }),
    );
    await this.#mendReferences(found);
  }

  async #mendReferences({ paths, stamps, metas, copies, moves }: Survey): Promise<void> {
    if (copies.length + moves.length === 0) return;
    const { project } = this;
    const ids = new Set([...metas.values()].map(({ id }) => id));
    const documents = paths.filter(isDocument);
    if (copies.length > 0) {
      const now = Date.now();
      // A copy that lies beside its original was made by itself, not as part of a folder.
      const mayGoOn = ({ from, path, madeAt }: Copy & { madeAt: number }): boolean =>
        now - madeAt < MEMORY_MS && stamps.has(path) && from.replace(/[^/]*$/, "") !== path.replace(/[^/]*$/, "");
      this.#recentCopies = [...this.#recentCopies.filter(mayGoOn), ...copies.map((copy) => ({ ...copy, madeAt: now }))];
      await repointCopies(project, this.#recentCopies, ids);
      for (const { path } of this.#recentCopies) stamps.set(`${path}.meta`, `stale ${now}`);
    }
    if (moves.length > 0) {
      const meansOldPlace = (document: string, path: string): boolean =>
        !stamps.has(path) || (stamps.has(document) && this.seen.get(document)?.stamp === stamps.get(document));
      await followMoves(project, moves, ids, documents, meansOldPlace);
    }
    for (const path of documents) stamps.set(path, stampOfFile(await project.locate(path)));
    for (const { path } of copies) {
      const meta = await readMeta(project, path);
      if (isMeta(meta) && metas.has(path)) metas.set(path, meta);
    }
  }

  #remember({ stamps, metas, onDisk, claims, damaged }: Survey): void {
    const before = new Map(this.seen);
    const ids = new Set([...metas.values()].map(({ id }) => id));
    const now = Date.now();
    for (const [path, sighting] of before) {
      if (metas.has(path)) continue;
      sighting.goneAt ??= now;
      const isForgotten = ids.has(sighting.meta.id) || now - sighting.goneAt > MEMORY_MS;
      if (isForgotten && !onDisk.has(path)) this.seen.delete(path);
    }
    for (const [path, meta] of metas) {
      const last = before.get(claims.get(path)?.at ?? path);
      const { stamp, hash } = last?.meta.id === meta.id ? last : { stamp: undefined, hash: claims.get(path)?.hash };
      const metaStamp = damaged.has(path) ? "" : (stamps.get(`${path}.meta`) ?? "");
      this.seen.set(path, { meta, metaStamp, stamp, hash });
    }
  }
}

function unsettledIn({ paths, metas, onDisk, damaged }: Survey): string[] {
  return paths.filter((path) => !damaged.has(path) && !(metas.has(path) && isEqual(metas.get(path), onDisk.get(path))));
}

/** A warning for each `.meta` whose file is missing. */
export function orphansIn({ stamps, onDisk, damaged }: Survey): Problem[] {
  const message = "Its file is missing. It is kept in case the file comes back; delete it if not.";
  return [...onDisk.keys(), ...damaged.keys()]
    .filter((path) => !stamps.has(path))
    .map((path) => damaged.get(path) ?? { severity: "warning", path: `${path}.meta`, message });
}
