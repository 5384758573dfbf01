import type { AssetEntry, Catalog } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import type { Plain } from "../core/values.ts";
import type { Triple, XYZ } from "../core/vector.ts";
import { type EntityRecord, inTreeOrder } from "../document/entity-record.ts";
import { applyOverride, PrefabExpander } from "../document/prefab.ts";
import { mapEntityRefs } from "../document/references.ts";
import { type Caller, gameOf } from "../script/owner.ts";
import { NOTHING, writeRecord } from "./apply.ts";
import { type AssetName, requireAsset } from "./require-asset.ts";

/** What is left out stays as the prefab has it. The pose is relative to `parent`. */
export interface SpawnOptions {
  position?: XYZ | Triple;
  rotation?: XYZ | Triple;
  scale?: XYZ | Triple;
  parent?: Entity | null;
  name?: string;
}

/** An entity of a prefab, as every spawn has it. */
interface Piece {
  /** What follows the spawn's own id. */
  suffix: string;
  /** The index of an earlier piece, if it has a parent among them. */
  parent: number | undefined;
  isTop: boolean;
  record: EntityRecord;
  hasEntityRefs: boolean;
}

function piecesOf(catalog: Catalog, { id, kind, path }: AssetEntry): Piece[] {
  const inner = inTreeOrder(new PrefabExpander(catalog).contents(id));
  // With no wrapper, a script that destroys its own entity leaves nothing behind. A model's nodes keep their own
  // pose, which may stand it upright or be animated.
  const isWrapped = kind !== "prefab" || inner.filter(([, { parent }]) => parent === undefined).length !== 1;
  const wrapper = { name: path.replace(/^.*\/|\.\w+(\.xml)?$/g, "") };
  const pieces: Piece[] = isWrapped
    ? [{ suffix: "", parent: undefined, isTop: true, record: wrapper, hasEntityRefs: false }]
    : [];
  const indexes = new Map<string | undefined, number>(isWrapped ? [[undefined, 0]] : []);
  for (const [innerId, record] of inner) {
    const parent = indexes.get(record.parent);
    const isTop = !isWrapped && record.parent === undefined;
    const hasEntityRefs = mapEntityRefs(record, () => null) !== record;
    indexes.set(innerId, pieces.push({ suffix: `/${innerId}`, parent, isTop, record, hasEntityRefs }) - 1);
  }
  return pieces;
}

const Prefabs: Feature<Map<string, Piece[]>> = ({ resources: { catalog }, disposed }) => {
  const known = new Map<string, Piece[]>();
  disposed.on(catalog.changed.on(() => known.clear()));
  return known;
};

function withOptions(
  record: EntityRecord,
  { parent: _parent, name = record.name, ...pose }: SpawnOptions,
): EntityRecord {
  const transform: Plain = {};
  for (const [key, value] of Object.entries(pose)) {
    if (value) transform[key] = "x" in value ? [value.x, value.y, value.z] : value;
  }
  return applyOverride(record, { name, components: { transform } });
}

/** Makes a prefab's or model's entities, and returns the top one. Several top entities get a shared parent. */
export function spawn(caller: Caller, prefab: AssetName, options?: SpawnOptions): Entity {
  const game = gameOf(caller);
  const entry = requireAsset(game, prefab, "prefab", "model");
  const above = options?.parent;
  if (above?.alive === false) throw new Error(`The parent "${above.name}" has been destroyed.`);
  const known = game.use(Prefabs);
  if (!known.has(entry.id)) known.set(entry.id, piecesOf(game.resources.catalog, entry));
  const pieces = known.get(entry.id) as Piece[];
  const id = game.world.makeId();
  // The whole tree stands before any component is written, since fields may refer to other entities.
  const entities: Entity[] = [];
  for (const { suffix, parent, isTop } of pieces) {
    entities.push(
      game.world.create({ id: id + suffix, parent: isTop ? above : parent === undefined ? null : entities[parent] }),
    );
  }
  let top = entities[0];
  for (let at = 0; at < pieces.length; at++) {
    const { record: own, hasEntityRefs, isTop } = pieces[at];
    const record = hasEntityRefs ? mapEntityRefs(own, (innerId) => `${id}/${innerId}`) : own;
    writeRecord(entities[at], NOTHING, isTop && options ? withOptions(record, options) : record);
    if (isTop) top = entities[at];
  }
  return top;
}
