import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import type { Plain } from "../core/values.ts";
import type { Triple, XYZ } from "../core/vector.ts";
import type { EntityPair } from "../document/entity-record.ts";
import { applyOverride, PrefabExpander } from "../document/prefab.ts";
import { type Caller, gameOf } from "../script/owner.ts";
import { applyToWorld } from "./apply.ts";
import { type AssetName, requireAsset } from "./require-asset.ts";

/** What is left out stays as the prefab has it. The pose is relative to `parent`. */
export interface SpawnOptions {
  position?: XYZ | Triple;
  rotation?: XYZ | Triple;
  scale?: XYZ | Triple;
  parent?: Entity | null;
  name?: string;
}

const Prefabs: Feature<{ expander: PrefabExpander }> = ({ resources: { catalog }, disposed }) => {
  const prefabs = { expander: new PrefabExpander(catalog) };
  const stop = catalog.changed.on(() => {
    prefabs.expander = new PrefabExpander(catalog);
  });
  disposed.on(stop);
  return prefabs;
};

/** Makes a prefab's or model's entities, and returns the top one. Several top entities get a shared parent. */
export function spawn(caller: Caller, prefab: AssetName, { parent, name, ...pose }: SpawnOptions = {}): Entity {
  const game = gameOf(caller);
  const entry = requireAsset(game, prefab, "prefab", "model");
  if (parent?.alive === false) throw new Error(`The parent "${parent.name}" has been destroyed.`);
  const id = game.world.makeId();
  const inner = game.use(Prefabs).expander.inside(id, { prefab: { asset: entry.id } });
  const tops = inner.filter(([, record]) => record.parent === id);
  // With no wrapper, a script that destroys its own entity leaves nothing behind. A model's nodes keep their own
  // pose, which may stand it upright or be animated.
  const top: EntityPair =
    tops.length === 1 && entry.kind === "prefab"
      ? tops[0]
      : [id, { name: entry.path.replace(/^.*\/|\.\w+(\.xml)?$/g, "") }];
  const transform: Plain = {};
  for (const [key, value] of Object.entries(pose)) {
    if (value) transform[key] = "x" in value ? [value.x, value.y, value.z] : value;
  }
  const after = { ...applyOverride(top[1], { components: { transform } }), parent: parent?.id };
  applyToWorld(game, [
    { id: top[0], after: { ...after, name: name ?? after.name } },
    ...inner.filter((pair) => pair !== top).map(([id, after]) => ({ id, after })),
  ]);
  return game.world.byId(top[0]) as Entity;
}
