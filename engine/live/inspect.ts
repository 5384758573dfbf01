// A running world in the forms that the Hierarchy and the Inspector read.

import type { Entity } from "../core/entity.ts";
import type { Fields } from "../core/field.ts";
import type { Game } from "../core/game.ts";
import { TransformComponent } from "../core/transform-component.ts";
import { type Plain, toStored } from "../core/values.ts";
import type { EntityRecord, ScriptEntry } from "../document/entity-record.ts";
import { type ScriptClass, Scripts } from "../script/scripts.ts";

export interface LiveRow {
  id: string;
  name: string;
  parent?: string;
  isEnabled: boolean;
  isActive: boolean;
  components: string[];
}

/** Parents before children, and siblings in order. */
export function rowsOf(game: Game): LiveRow[] {
  const { world } = game;
  const rows = new Map<Entity, LiveRow>();
  for (const entity of world.childrenOf(null).flatMap((top) => world.subtree(top))) {
    const { id, name, parent, enabled, active } = entity;
    rows.set(entity, { id, name, parent: parent?.id, isEnabled: enabled, isActive: active, components: [] });
  }
  for (const name of game.components.keys()) {
    for (const entity of game.findStore(name)?.rows.keys() ?? []) rows.get(entity)?.components.push(name);
  }
  return [...rows.values()];
}

/** A script may have put anything in a field. What cannot be stored is left out, and so shows as the default. */
function storable(fields: Fields, values: object): Plain {
  const stored: Plain = {};
  for (const [name, field] of Object.entries(fields)) {
    try {
      stored[name] = JSON.parse(JSON.stringify(toStored(field, (values as Plain)[name])));
    } catch {}
  }
  return stored;
}

export function recordOf(entity: Entity): EntityRecord {
  const { game, name, enabled, tags, transform } = entity;
  const components: Record<string, Plain> = { transform: storable(TransformComponent.fields, transform) };
  for (const type of game.components.values()) {
    const row = game.findStore(type.name)?.rows.get(entity);
    if (row) components[type.name] ??= storable(type.fields, row);
  }
  const service = game.use(Scripts);
  const scripts = [...(service.byIdOn(entity) ?? [])].map(([id, script]): ScriptEntry => {
    const type = script.constructor as ScriptClass;
    const [asset = type.name] = [...(service.classes ?? [])].find(([, other]) => other === type) ?? [];
    return { id, source: { asset }, enabled: script.enabled, fields: storable(type.fields, script) };
  });
  return { name, enabled, tags: [...tags], components, scripts };
}
