import type { Game } from "../../engine/core/game.ts";
import type { Signal } from "../../engine/core/signal.ts";
import type { World } from "../../engine/core/world.ts";
import { compareSiblings, type EntityPair, type EntityRecord } from "../../engine/document/entity-record.ts";
import type { Change, RecordChange, Records } from "../../engine/document/records.ts";

/** What an `OpenScene` has of this. */
export interface SceneParts {
  game: Game;
  /** With the entities inside prefab instances. */
  records: Records<EntityRecord>;
  document: { records: Records<EntityRecord> };
  changed: Signal<[Change<EntityRecord>]>;
}

/** Past this many moves at once, sorting again is quicker than fitting each in. */
const MAX_INSERTIONS = 200;

export function changesPlace({ before, after }: RecordChange<EntityRecord>): boolean {
  return !before || !after || before.parent !== after.parent || before.order !== after.order;
}

/** A scene's entities in the order that the Hierarchy shows. A list of siblings is sorted once and then kept up. */
export class SceneTree {
  readonly world: World;
  readonly #children = new Map<string | undefined, string[]>();

  constructor(readonly scene: SceneParts) {
    this.world = scene.game.world;
    scene.changed.on((change) => this.#follow(change.filter(changesPlace)));
  }

  /** False for an entity inside a prefab instance. */
  isOwn(id: string): boolean {
    return this.scene.document.records.has(id);
  }

  /** The world's, where a record with a missing parent or a cycle of them has come to the top level. */
  parentOf(id: string): string | undefined {
    return this.world.byId(id)?.parent?.id;
  }

  hasChildren(id: string): boolean {
    const slot = this.world.byId(id)?.slot;
    return slot !== undefined && this.world.transforms.after(slot, slot) !== 0;
  }

  /** An instance's own parts come before what was put under it. */
  childrenOf(parent: string | undefined): readonly string[] {
    let ids = this.#children.get(parent);
    if (!ids) {
      const entity = parent === undefined ? null : this.world.byId(parent);
      const pairs = (entity === undefined ? [] : this.world.childrenOf(entity)).map(({ id }) => this.#pairOf(id));
      ids = pairs.sort((a, b) => this.#compare(a, b)).map(([id]) => id);
      this.#children.set(parent, ids);
    }
    return ids;
  }

  /** Of these, the ones that are not below another, from the top of the Hierarchy down. */
  topsOf(ids: readonly string[]): string[] {
    const wanted = new Set(ids);
    const above = ancestorsOf(ids, (id) => this.parentOf(id));
    const tops: string[] = [];
    const stack = this.childrenOf(undefined).toReversed();
    for (let id = stack.pop(); id !== undefined; id = stack.pop()) {
      if (wanted.has(id)) tops.push(id);
      else if (above.has(id)) for (const child of this.childrenOf(id).toReversed()) stack.push(child);
    }
    return tops;
  }

  #pairOf(id: string): EntityPair {
    return [id, this.scene.records.get(id) ?? {}];
  }

  #compare(a: EntityPair, b: EntityPair): number {
    const isMixed = a[1].parent !== undefined && this.isOwn(a[0]) !== this.isOwn(b[0]);
    return isMixed ? (this.isOwn(a[0]) ? 1 : -1) : compareSiblings(a, b);
  }

  #follow(moves: Change<EntityRecord>): void {
    if (moves.length > MAX_INSERTIONS) this.#children.clear();
    if (this.#children.size === 0) return;
    for (const { id, before, after } of moves) {
      if (!after) this.#children.delete(id);
      for (const parent of [before?.parent, undefined]) {
        const ids = this.#children.get(parent);
        const at = ids?.indexOf(id) ?? -1;
        if (at >= 0) ids?.splice(at, 1);
      }
    }
    for (const id of new Set(moves.map((move) => move.id))) {
      const ids = this.world.byId(id) && this.#children.get(this.parentOf(id));
      if (!ids) continue;
      let [low, high] = [0, ids.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (this.#compare(this.#pairOf(ids[middle]), this.#pairOf(id)) < 0) low = middle + 1;
        else high = middle;
      }
      ids.splice(low, 0, id);
    }
  }
}

export function ancestorsOf(ids: Iterable<string>, parentOf: (id: string) => string | undefined): Set<string> {
  const ancestors = new Set<string>();
  for (const id of ids) {
    for (let above = parentOf(id); above !== undefined && !ancestors.has(above); above = parentOf(above)) {
      ancestors.add(above);
    }
  }
  return ancestors;
}

const trees = new WeakMap<SceneParts, SceneTree>();

export function treeOf(scene: SceneParts): SceneTree {
  const tree = trees.get(scene) ?? new SceneTree(scene);
  trees.set(scene, tree);
  return tree;
}
