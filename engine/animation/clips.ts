import type { AssetRef } from "../core/assets.ts";
import type { Game } from "../core/game.ts";
import type { Loader, Resource } from "../core/resources.ts";
import { type Clip, type ClipInfo, makeClip, unpackTracks } from "./clip-format.ts";

export const clipLoader: Loader<Clip> = {
  kinds: ["clip"],
  holdsClock: true,
  load: async ({ data, file }, bytes) => makeClip(data as ClipInfo, unpackTracks(await bytes()), file as string),
};

const MISSING: ClipInfo = { name: "", start: 0, duration: 0, loop: true, events: [] };

/**
 * The clips that animators hold. One can be played from the tick after it was first asked for, and the clock waits for
 * it in between. That tick is part of the state, so a replay never depends on what happened to be loaded.
 */
export class Clips {
  readonly #asked: Map<string, { ref: AssetRef; tick: number; users: number }>;
  readonly #resources = new Map<string, Resource<Clip>>();
  readonly #missing = makeClip(MISSING, [], "missing");

  constructor(private readonly game: Game) {
    this.#asked = game.state.track("clips", new Map());
    game.restored.on(() => {
      for (const key of new Set([...this.#asked.keys(), ...this.#resources.keys()])) this.#follow(key);
    });
  }

  hold(ref: AssetRef): void {
    const asked = this.#asked.get(ref.asset) ?? { ref, tick: this.game.tick, users: 0 };
    asked.users++;
    this.#asked.set(ref.asset, asked);
    this.#follow(ref.asset);
  }

  release(key: string): void {
    const asked = this.#asked.get(key);
    if (asked && --asked.users === 0) this.#asked.delete(key);
    this.#follow(key);
  }

  /** Undefined until it can be played. One that failed to load is empty. */
  get({ asset }: AssetRef): Clip | undefined {
    const isDue = (this.#asked.get(asset)?.tick ?? Infinity) < this.game.tick;
    return isDue ? (this.#resources.get(asset)?.value ?? this.#missing) : undefined;
  }

  #follow(key: string): void {
    const [asked, resource] = [this.#asked.get(key), this.#resources.get(key)];
    if (asked && !resource) this.#resources.set(key, this.game.resources.acquire(asked.ref, clipLoader));
    if (asked || !resource) return;
    resource.release();
    this.#resources.delete(key);
  }
}
