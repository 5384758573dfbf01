import type { AssetEntry } from "../core/assets.ts";
import type { Feature, Game } from "../core/game.ts";
import type { Loader, Resource } from "../core/resources.ts";
import { forEachAssetRef } from "../document/references.ts";
import { Page } from "../player/page.ts";
import { type Caller, gameOf } from "../script/owner.ts";
import { unpackScene } from "./packed-scene.ts";
import { type AssetName, requireAsset } from "./require-asset.ts";

/** Assets that are being fetched, or have been. They stay in memory until `release`. */
export class Fetch {
  /** From 0 to 1. It changes only between ticks and is recorded, so a replay sees the same. */
  progress = 0;
  isReleased = false;

  constructor(readonly ids: readonly string[]) {}

  get isDone(): boolean {
    return this.progress === 1;
  }

  release(): void {
    this.isReleased = true;
  }
}

/** The real loading behind a `Fetch`, which takes its own time and so is no part of the state. */
class Download {
  readonly #game: Game;
  readonly #hold: (entry: AssetEntry) => Resource<ArrayBuffer>;
  readonly #reached = new Set<AssetEntry | undefined>([undefined]);
  readonly #files: Resource<ArrayBuffer>[] = [];
  #finished = 0;

  constructor(game: Game, hold: (entry: AssetEntry) => Resource<ArrayBuffer>, ids: readonly string[]) {
    this.#game = game;
    this.#hold = hold;
    for (const id of ids) this.#reach(game.resources.catalog.find(id));
  }

  /** Counts files. One that fails is finished too, and has reported why. */
  get progress(): number {
    return this.#files.length === 0 ? 1 : this.#finished / this.#files.length;
  }

  release(): void {
    for (const file of this.#files) file.release();
  }

  #reach(entry: AssetEntry | undefined): void {
    if (!entry || this.#reached.has(entry)) return;
    this.#reached.add(entry);
    const reachFrom = (json: unknown): void =>
      forEachAssetRef(json, (ref) => this.#reach(this.#game.resources.catalog.find(ref)));
    reachFrom(entry.data);
    if (entry.file === undefined) return;
    const file = this.#hold(entry);
    this.#files.push(file);
    file.loaded.then(() => {
      const scene = entry.kind === "scene" && file.value ? unpackScene(file.value) : undefined;
      reachFrom([scene?.values, scene?.looks]);
      this.#finished++;
    });
  }
}

/** Returns the function that starts a fetch. */
const Fetching: Feature<(ids: readonly string[]) => Fetch> = (game) => {
  const { resources, outside } = game;
  const state = game.state.track("fetches", { next: 0, open: new Map<number, Fetch>() });
  const downloads = new Map<number, Download>();
  const { readFile } = resources;
  const loader: Loader<ArrayBuffer> = {
    kinds: [...new Set(resources.catalog.entries.map(({ kind }) => kind))],
    load: ({ file }) => readFile(file as string),
  };
  const byFile = new Map<string | undefined, Resource<ArrayBuffer>>();
  const hold = ({ id, file }: AssetEntry): Resource<ArrayBuffer> => {
    const resource = resources.acquire(id, loader);
    byFile.set(file, resource);
    return resource;
  };
  // Every other loader then finds the bytes at hand. It gets a copy, since decoding a sound empties the buffer.
  resources.readFile = async (file) => {
    const held = byFile.get(file);
    await held?.loaded;
    return held?.value?.slice(0) ?? readFile(file);
  };

  let hasScreen = false;
  game.use(Page).whenOpen(() => {
    hasScreen = true;
  });
  outside.polling.on(() => {
    for (const [key, fetch] of state.open) {
      if (!downloads.has(key)) downloads.set(key, new Download(game, hold, fetch.ids));
      const { progress } = downloads.get(key) as Download;
      if (progress > fetch.progress) outside.send(["fetched", key, progress]);
    }
  });
  outside.received.on(([kind, key, progress]) => {
    if (kind === "fetched") Object.assign(state.open.get(key as number) ?? {}, { progress });
  });
  outside.delivering.on(() => {
    for (const [key, { isReleased }] of state.open) if (isReleased) state.open.delete(key);
    for (const [key, download] of downloads) if (!state.open.has(key) && downloads.delete(key)) download.release();
  });
  return (ids) => {
    const fetch = new Fetch(ids);
    // With no screen there is no network to wait for, unless the run repeats one that had.
    if (outside.constant("fetches", hasScreen)) state.open.set(state.next++, fetch);
    else fetch.progress = 1;
    return fetch;
  };
};

/** Loads assets, and all that they use, ahead of need. The game goes on meanwhile. */
export function fetchAssets(caller: Caller, ...assets: AssetName[]): Fetch {
  const game = gameOf(caller);
  const ids = assets.map((asset) => requireAsset(game, asset).id);
  return game.use(Fetching)(ids);
}
