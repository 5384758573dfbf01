import type { AssetEntry, AssetRef } from "../../../engine/core/assets.ts";
import { formatProblem, isError, toProblem } from "../../../engine/core/problem.ts";
import type { Stop } from "../../../engine/core/signal.ts";
import { ApiError, api } from "../../state/api.ts";
import { catalog, libraryChanged } from "../../state/assets.ts";
import { logProblem, notify } from "../../state/messages.ts";
import { inOrder } from "../../state/open-document.ts";
import { refsIn, toGame, usePlay } from "../../state/play.ts";

/** The page has these before the backend does, and sends them itself. */
const isEditedHere = ({ kind }: AssetEntry): boolean => ["material", "program", "prefab", "fighter"].includes(kind);

/** Sends changed assets and scripts to the playing game. */
export class Updates {
  /** The ids of the assets that the game has. */
  readonly #known = new Set(usePlay.getState().build?.assets);
  readonly #also = new Map<string, AssetRef>();
  readonly #stops: Stop[];
  #hasNewCode = false;
  #next: Promise<void> | undefined;
  #isStopped = false;
  /** Call it once the game listens. */
  start = (): void => {};
  readonly #started = new Promise<void>((resolve) => {
    this.start = resolve;
  });
  #last = this.#started;

  constructor() {
    this.#stops = [
      catalog.changed.on((ids) => {
        const entries = ids.flatMap((id) => (this.#known.has(id) && catalog.find(id)) || []);
        const edited = entries.filter(isEditedHere);
        if (edited.length > 0) void this.#sendEdited(edited);
        if (entries.some((entry) => !isEditedHere(entry) && entry.kind !== "script")) void this.#ask();
      }),
      libraryChanged.on(({ files, removedPaths }) => {
        const paths = [...files.map(({ path }) => path), ...removedPaths];
        this.#hasNewCode ||= paths.some((path) => /\.([jt]s|json)$/.test(path));
        if (paths.length > 0) void this.#ask();
      }),
    ];
  }

  stop(): void {
    this.#isStopped = true;
    for (const stop of this.#stops) stop();
  }

  /** Resolves once the game has been sent every asset that `value` refers to. */
  async supply(value: unknown): Promise<void> {
    await this.#started;
    const missing = refsIn(value)
      .flatMap((ref) => catalog.find(ref)?.id ?? [])
      .filter((id) => !this.#known.has(id));
    const unasked = missing.filter((id) => !this.#also.has(id));
    for (const asset of unasked) this.#also.set(asset, { asset });
    if (missing.length > 0) await (unasked.length > 0 ? this.#ask() : this.#last);
  }

  async #sendEdited(changed: readonly AssetEntry[]): Promise<void> {
    await this.supply(changed.map(({ data }) => data));
    // They may have changed again meanwhile.
    if (!this.#isStopped) toGame.emit({ type: "assets", entries: changed.flatMap(({ id }) => catalog.find(id) ?? []) });
  }

  /** Calls made while one request is under way share the next. */
  #ask(): Promise<void> {
    this.#next ??= this.#last.then(() => {
      this.#next = undefined;
      return this.#isStopped ? undefined : this.#update();
    });
    this.#last = this.#next;
    return this.#next;
  }

  async #update(): Promise<void> {
    const request = { also: [...this.#also.values()], hasNewCode: this.#hasNewCode };
    this.#hasNewCode = false;
    try {
      const update = await inOrder(() => api.updatePlay(request));
      if (!update || this.#isStopped) return;
      const entries = update.entries.filter((entry) => !isEditedHere(entry) || !this.#known.has(entry.id));
      for (const { id } of entries) this.#known.add(id);
      if (entries.length > 0) toGame.emit({ type: "assets", entries });
      if (update.version) toGame.emit({ type: "code", version: update.version });
    } catch (error) {
      if (this.#isStopped) return;
      const problems = error instanceof ApiError && error.problems.length > 0 ? error.problems : [toProblem(error, "")];
      for (const problem of problems) logProblem(problem);
      notify(`${formatProblem(problems.find(isError) ?? problems[0])} The last good code keeps running.`, "error");
      // Changed assets need not wait for the script to be mended.
      if (request.hasNewCode) void this.#ask();
    }
  }
}
