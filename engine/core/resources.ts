import type { AssetEntry, AssetKind, AssetRef, Catalog } from "./assets.ts";
import { type Problem, toProblem } from "./problem.ts";
import { Signal, type Stop } from "./signal.ts";
import { notState } from "./state.ts";

export type ReadFile = (file: string) => Promise<ArrayBuffer>;

/** Turns an asset into something usable. One asset may have several loaders, as a mesh has for drawing and collision. */
export interface Loader<Value> {
  kinds: readonly AssetKind[];
  /** The simulation reads it, so no tick runs while it loads. */
  holdsClock?: boolean;
  /** When a new version of the asset fails to load, the old value stays. */
  keepsLastGood?: boolean;
  /** `bytes` reads the entry's `file`. */
  load(entry: AssetEntry, bytes: () => Promise<ArrayBuffer>): Value | Promise<Value>;
  /** What stands in for an asset that is missing or fails to load. */
  placeholder?(): Value;
  free?(value: Value): void;
}

/** A counted share of a resource. Pair each `acquire` with one `release`. */
export class Resource<Value = unknown> {
  /** Undefined until loaded. When the asset changes, the old value stays until the new one is ready. */
  value: Value | undefined;
  status: "loading" | "ready" | "failed" = "loading";
  /** What the last load threw, while `status` is "failed". */
  error: unknown;
  entry: AssetEntry | undefined;
  count = 0;
  /** Of the file read for it. */
  bytes = 0;
  /** Settles, never rejecting, when the current load ends. */
  loaded: Promise<void> = Promise.resolve();
  /** `value` or `status` changed. */
  readonly changed = new Signal();

  constructor(
    readonly ref: AssetRef,
    readonly loader: Loader<Value>,
    private readonly onUnused: () => void,
  ) {}

  get [notState](): true {
    return true;
  }

  release(): void {
    if (--this.count === 0) this.onUnused();
  }
}

/** Loads an asset when its first user asks, shares it, reloads it when it changes, and frees it after its last user. */
export class Resources {
  /** Some resource finished loading or failed. */
  readonly changed = new Signal();
  readonly #held = new Map<Loader<unknown>, Map<string, Resource>>();
  readonly #loading = new Set<Resource>();
  readonly #reported = new Set<string>();
  readonly #stopFollowing: Stop;

  constructor(
    readonly catalog: Catalog,
    public readFile: ReadFile,
    private readonly report: (problem: Problem) => void,
  ) {
    this.#stopFollowing = catalog.changed.on(() => {
      for (const resource of this.all) {
        if (resource.count > 0 && catalog.find(resource.ref) !== resource.entry) this.#load(resource);
      }
    });
  }

  get all(): Resource[] {
    return [...this.#held.values()].flatMap((resources) => [...resources.values()]);
  }

  get loadingCount(): number {
    return this.#loading.size;
  }

  get holdsClock(): boolean {
    return this.#loading.size > 0 && [...this.#loading].some(({ loader }) => loader.holdsClock);
  }

  acquire<Value>(asset: AssetRef | string, loader: Loader<Value>): Resource<Value> {
    const given = typeof asset === "string" ? { asset } : asset;
    const key = this.catalog.find(given)?.id ?? given.asset;
    const resources = this.#held.get(loader) ?? new Map<string, Resource>();
    this.#held.set(loader, resources);
    const resource =
      (resources.get(key) as Resource<Value> | undefined) ??
      new Resource({ ...given, asset: key }, loader, () => {
        resources.delete(key);
        this.#loading.delete(resource);
        if (resource.value !== undefined) loader.free?.(resource.value);
        resource.value = undefined;
      });
    resources.set(key, resource);
    if (resource.count++ === 0) this.#load(resource);
    return resource;
  }

  /** Resolves once nothing is loading, including what those loads go on to ask for. */
  async idle(): Promise<void> {
    while (this.#loading.size > 0) await Promise.all([...this.#loading].map((resource) => resource.loaded));
  }

  dispose(): void {
    this.#stopFollowing();
    for (const resource of this.all) while (resource.count > 0) resource.release();
  }

  #load<Value>(resource: Resource<Value>): void {
    const { ref, loader } = resource;
    const entry = this.catalog.find(ref);
    resource.entry = entry;
    const isWanted = (): boolean => resource.count > 0 && resource.entry === entry;
    const finish = (value: Value | undefined, error?: unknown): void => {
      const replaces = isWanted() && !(error && entry && loader.keepsLastGood);
      const unused = replaces ? resource.value : value;
      if (replaces) resource.value = value;
      if (isWanted()) {
        resource.status = error ? "failed" : "ready";
        resource.error = error;
        this.#loading.delete(resource);
        resource.changed.emit();
        this.changed.emit();
      }
      if (unused !== undefined) loader.free?.(unused);
    };
    const fail = (error: unknown): void => {
      const problem = toProblem(error, entry?.path ?? ref.path ?? ref.asset);
      const key = problem.path + problem.message;
      if (isWanted() && !this.#reported.has(key)) {
        this.#reported.add(key);
        this.report(problem);
      }
      finish(loader.placeholder?.(), error);
    };
    try {
      if (!entry) throw new Error("This asset is missing.");
      if (!loader.kinds.includes(entry.kind))
        throw new Error(`Expected ${loader.kinds[0]}, but this is ${entry.kind}.`);
      const result = loader.load(entry, async () => {
        if (entry.file === undefined) throw new Error("This asset could not be imported.");
        const bytes = await this.readFile(entry.file);
        resource.bytes = bytes.byteLength;
        return bytes;
      });
      if (result instanceof Promise) {
        this.#loading.add(resource);
        resource.loaded = result.then(finish, fail);
      } else finish(result);
    } catch (error) {
      fail(error);
    }
  }
}
