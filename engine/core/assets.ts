import { Signal } from "./signal.ts";

export type AssetKind =
  | "scene"
  | "prefab"
  | "model"
  | "mesh"
  | "material"
  | "program"
  | "shader"
  | "script"
  | "image"
  | "sheet"
  | "clip"
  | "sound"
  | "font"
  | "fighter"
  | "replay"
  | "data"
  | "other";

/** `asset` is an id, or by hand a path. `path` is a hint that finds the file when the id is lost. */
export interface AssetRef {
  readonly asset: string;
  readonly path?: string;
}

/** An imported asset, as the editor and a build both see it. Entries are immutable: a change makes a new one. */
export interface AssetEntry<Data = unknown> {
  readonly id: string;
  readonly kind: AssetKind;
  /** Relative to `assets/`. A part of a file, such as a model's mesh, is `FILE#PART`. */
  readonly path: string;
  /** Small JSON that is at hand without loading. */
  readonly data?: Data;
  /** The name of its bulk bytes, which changes when they do. */
  readonly file?: string;
}

/** Finds assets by id or path. */
export class Catalog<Entry extends AssetEntry = AssetEntry> {
  /** The ids that were added, replaced or removed. */
  readonly changed = new Signal<[ids: readonly string[]]>();
  readonly #byId = new Map<string, Entry>();
  readonly #byPath = new Map<string, Entry>();

  constructor(entries: readonly Entry[] = []) {
    this.update(entries);
  }

  get entries(): Entry[] {
    return [...this.#byId.values()];
  }

  find(ref: AssetRef | string | null | undefined): Entry | undefined {
    if (!ref) return undefined;
    if (typeof ref === "string") return this.#byId.get(ref) ?? this.#byPath.get(ref.normalize());
    return this.find(ref.asset) ?? this.find(ref.path);
  }

  update(entries: readonly Entry[], removedIds: readonly string[] = []): void {
    const ids = [...removedIds, ...entries.map((entry) => entry.id)];
    for (const id of ids) {
      const old = this.#byId.get(id);
      if (old && this.#byPath.get(old.path.normalize()) === old) this.#byPath.delete(old.path.normalize());
    }
    for (const id of removedIds) this.#byId.delete(id);
    for (const entry of entries) {
      this.#byId.set(entry.id, entry);
      this.#byPath.set(entry.path.normalize(), entry);
    }
    if (ids.length > 0) this.changed.emit(ids);
  }
}
