import type { Game } from "../../engine/core/game.ts";
import type { Signal } from "../../engine/core/signal.ts";
import type { World } from "../../engine/core/world.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import type { Change, RecordChange, Records } from "../../engine/document/records.ts";

/** What an `OpenScene` has of this. */
export interface SceneParts {
  game: Game;
  /** With the entities inside prefab instances. */
  records: Records<EntityRecord>;
  document: { records: Records<EntityRecord> };
  changed: Signal<[Change<EntityRecord>]>;
}

export function changesPlace({ before, after }: RecordChange<EntityRecord>): boolean {
  return !before || !after || before.parent !== after.parent || before.order !== after.order;
}

/** A scene's tree by id, in the order that the Hierarchy shows. */
export class SceneTree {
  readonly world: World;
  readonly #children = new Map<string | undefined, string[]>();

  constructor(readonly scene: SceneParts) {
    this.world = scene.game.world;
    scene.changed.on((change) => change.some(changesPlace) && this.#children.clear());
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
    const first = slot === undefined ? undefined : this.world.at(this.world.transforms.after(slot, slot));
    return first !== undefined && (this.scene.records.has(first.id) || this.childrenOf(id).length > 0);
  }

  childrenOf(parent: string | undefined): readonly string[] {
    let ids = this.#children.get(parent);
    if (!ids) {
      const entity = parent === undefined ? null : this.world.byId(parent);
      ids = (entity === undefined ? [] : this.world.childrenOf(entity)).map(({ id }) => id);
      // A fighter's look has no record.
      if (entity) ids = ids.filter((id) => this.scene.records.has(id));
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
