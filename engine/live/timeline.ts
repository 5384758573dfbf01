import type { AssetEntry } from "../core/assets.ts";
import type { Game, Snapshot } from "../core/game.ts";
import type { RecordedEvent } from "../core/outside.ts";
import type { ReadFile } from "../core/resources.ts";
import { Signal } from "../core/signal.ts";
import type { Manifest } from "../player/manifest.ts";
import { Edits, type LiveEdit } from "../replay/edits.ts";
import { openGame } from "../replay/open-game.ts";
import type { Replay } from "../replay/replay.ts";
import { loadScene } from "../scene/load.ts";
import { SavedData } from "../script/saved-data.ts";
import { Bookmarks } from "./bookmarks.ts";
import { checksumsOf } from "./checksums.ts";
import { HotCode } from "./hot-code.ts";
import { type CodeSource, ProjectCode } from "./project-code.ts";
import { runTo } from "./run-to.ts";

interface Bookmark {
  tick: number;
  snapshot: Snapshot;
  code: ProjectCode;
  swapsDone: number;
}

export interface TimelineOptions {
  manifest: Manifest;
  readFile: ReadFile;
  source: CodeSource;
  /** The seed, and any input that is there from the start. */
  replay: Replay;
  /** What earlier runs saved, as JSON. */
  saved?: string;
}

/** A run and its past: inputs, edits and changes of code. It needs no screen. Let each promise settle before the next call. */
export class Timeline {
  /** Replaced when the only exact way back is to start again. Whoever shows the old one disposes of it. */
  game!: Game;
  hot!: HotCode;
  /** The last recorded tick. */
  end: number;
  /** A new `game`, before its scene loads. */
  readonly opened = new Signal<[Game]>();
  readonly ticked = new Signal();
  readonly saved = new Signal<[json: string]>();
  readonly #options: TimelineOptions;
  readonly #assets: Map<string, AssetEntry>;
  #first: CodeSource;
  #swaps: { tick: number; source: CodeSource }[] = [];
  #swapsDone = 0;
  #latest: CodeSource;
  #bookmarks = new Bookmarks<Bookmark>();
  /** Whether the past ran with other assets than those at hand. */
  #hasNewAssets = false;

  constructor(options: TimelineOptions) {
    this.#options = options;
    this.#assets = new Map(options.manifest.assets.map((entry) => [entry.id, entry]));
    this.#first = this.#latest = options.source;
    this.end = options.replay.ticks;
  }

  get swapTicks(): number[] {
    return this.#swaps.map(({ tick }) => tick);
  }

  get events(): RecordedEvent[] {
    if (!this.game) return this.#options.replay.events;
    return [...this.game.outside.recording, ...this.game.use(Edits).recording].sort((a, b) => a.tick - b.tick);
  }

  /** Makes the game, or makes it again, at tick 0. */
  async open(): Promise<void> {
    const { replay, saved = "", manifest } = this.#options;
    const code = new ProjectCode(this.#first);
    // A game writes saved data only if it read its own, and not a recording's.
    const isSaved = ({ event }: RecordedEvent): boolean => event[0] === "saved";
    const events = replay.events.some(isSaved) ? this.events : this.events.filter((event) => !isSaved(event));
    const game = this.#make(code, events);
    const isReplay = replay.ticks > 0;
    game.use(SavedData).storage = {
      read: () => (isReplay ? "" : saved),
      write: (json) => isReplay || this.saved.emit(json),
    };
    this.game = game;
    this.hot = new HotCode(game, code);
    this.#swapsDone = 0;
    this.#bookmarks = new Bookmarks();
    this.opened.emit(game);
    await loadScene(game, manifest.scene);
    // Until then a back end may be missing, which no snapshot would record.
    while (game.resources.holdsClock) await game.resources.idle();
    this.#mark();
  }

  /** One tick: as recorded, or live past the end. Returns false while something that it needs is loading. */
  step(): boolean {
    this.#catchUp();
    if (!this.game.step()) return false;
    this.end = Math.max(this.end, this.game.tick);
    if (this.#bookmarks.isDue(this.game.tick)) this.#mark();
    this.ticked.emit();
    return true;
  }

  /** Goes to a recorded tick. It stops short once `isWanted` says no. */
  async seek(wanted: number, isWanted?: () => boolean): Promise<void> {
    const tick = Math.max(0, Math.min(Math.round(wanted), this.end));
    const bookmark = this.#bookmarks.latestUpTo(tick);
    const isBack = tick < this.game.tick;
    if (bookmark && (isBack || bookmark.tick > this.game.tick)) {
      this.hot.restore(bookmark.snapshot, bookmark.code);
      this.#swapsDone = bookmark.swapsDone;
    } else if (isBack) await this.open();
    await runTo(this.game, tick, () => this.step(), isWanted);
    this.#catchUp();
  }

  /** Forgets what came after the present tick, so that play goes on live from here, with the newest code. */
  async cut(): Promise<void> {
    const { game } = this;
    if (game.tick === this.end) return;
    this.end = game.tick;
    game.outside.cutAfter(game.tick);
    game.use(Edits).cutAfter(game.tick);
    this.#forgetFuture();
    if (this.hot.code.source !== this.#latest) await this.swap(this.#latest);
  }

  async edit(edits: readonly LiveEdit[]): Promise<void> {
    await this.cut();
    const log = this.game.use(Edits);
    for (const edit of edits) log.add(this.game.tick, edit);
    log.catchUp();
  }

  /**
   * Puts new code under the present state. Where that cannot be done it replays to here, and returns why. If the code
   * throws while it loads, nothing has changed.
   */
  async swap(source: CodeSource): Promise<string | undefined> {
    const next = new ProjectCode(source);
    this.#latest = source;
    const obstacle = this.hot.obstacleTo(next);
    if (obstacle) await this.replayToHere();
    else {
      this.#forgetFuture();
      this.#swapsDone = this.#swaps.push({ tick: this.game.tick, source });
      this.hot.swap(next);
    }
    return obstacle;
  }

  /** Runs the recording from its start through the newest code. */
  async replayToHere(): Promise<void> {
    const { tick } = this.game;
    this.#first = this.#latest;
    this.#swaps = [];
    this.#hasNewAssets = false;
    await this.open();
    await this.seek(tick);
  }

  updateAssets(entries: readonly AssetEntry[]): void {
    for (const entry of entries) this.#assets.set(entry.id, entry);
    this.#hasNewAssets = true;
    this.game.resources.catalog.update(entries);
  }

  /**
   * The run up to the present tick, with the checksums that the newest code gives. `repeats` is false if it should have
   * ended as this run did, and did not.
   */
  async toReplay(): Promise<{ replay: Replay; repeats: boolean }> {
    const { tick: ticks, seed } = this.game;
    const { asset } = this.#options.manifest.scene;
    const events = this.events.filter(({ tick }) => tick <= ticks);
    const again = this.#make(new ProjectCode(this.#latest), events);
    try {
      await loadScene(again, asset);
      const checksums = await checksumsOf(again, ticks);
      again.use(Edits).catchUp();
      const isComparable = this.#first === this.#latest && this.#swaps.length === 0 && !this.#hasNewAssets;
      return {
        replay: { scene: { asset, path: this.#assets.get(asset)?.path }, seed, ticks, events, checksums },
        repeats: !isComparable || again.checksum() === this.game.checksum(),
      };
    } finally {
      again.dispose();
    }
  }

  #make(code: ProjectCode, events: RecordedEvent[]): Game {
    const { manifest, readFile, replay } = this.#options;
    const build = { code: code.game, manifest: { ...manifest, assets: [...this.#assets.values()] }, readFile };
    return openGame(build, { seed: replay.seed, ticks: this.end, events });
  }

  /** Does again what was done between this tick and the next. */
  #catchUp(): void {
    while (this.#swaps[this.#swapsDone]?.tick <= this.game.tick) {
      this.hot.swap(new ProjectCode(this.#swaps[this.#swapsDone++].source));
    }
    this.game.use(Edits).catchUp();
  }

  #forgetFuture(): void {
    this.#swaps.length = this.#swapsDone;
    this.#bookmarks.dropAfter(this.game.tick);
  }

  #mark(): void {
    this.#bookmarks.take(this.game, (snapshot) =>
      this.hot.isExact(snapshot)
        ? { tick: snapshot.tick, snapshot, code: this.hot.code, swapsDone: this.#swapsDone }
        : undefined,
    );
  }
}
