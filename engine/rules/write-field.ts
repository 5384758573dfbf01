// The "set" and "tween" actions.

import type { Entity } from "../core/entity.ts";
import { TransformComponent } from "../core/transform-component.ts";
import { fits, type Plain, toRunning } from "../core/values.ts";
import { Vec2, Vector3 } from "../core/vector.ts";
import { type Described, fieldAt, scriptName } from "../document/field-path.ts";
import { Scripts } from "../script/scripts.ts";
import { tween } from "../script/tweens.ts";
import type { Action } from "./fields.ts";
import { getVariable } from "./variables.ts";

/** The entity's component or script of this name, with its live values. */
function partOf(entity: Entity, name: string): (Described & { values: object }) | undefined {
  const { game } = entity;
  if (name === TransformComponent.name) return { ...TransformComponent, values: entity.transform };
  const store = game.findStore(name);
  const values = store?.view(entity);
  if (store && values) return { ...store.type, values };
  const scripts = game.use(Scripts);
  for (const [id, type] of scripts.classes ?? []) {
    const isNamed = scriptName(game.resources.catalog.find(id)?.path ?? id) === name;
    const script = isNamed && scripts.of(entity).find((other) => other instanceof type);
    if (script) return { name, fields: type.fields, values: script };
  }
  return undefined;
}

/** Only a path that the descriptions know, and that stays among plain values, is followed. */
function holderOf(root: object, keys: readonly string[]): Plain | undefined {
  if (keys.some((key) => key in Object.prototype)) return undefined;
  const holder = keys.slice(0, -1).reduce((outer: unknown, key) => (outer as Plain | undefined)?.[key], root);
  return holder instanceof Object ? (holder as Plain) : undefined;
}

function sum(present: unknown, added: unknown, path: string): unknown {
  if (typeof present === "number") return present + (added as number);
  if (present instanceof Vector3) return present.clone().add(added as Vector3);
  if (present instanceof Vec2) return new Vec2(present.x + (added as Vec2).x, present.y + (added as Vec2).y);
  throw new Error(`"${path}" is no number or vector, so it cannot be added to.`);
}

export function writeField(self: Entity, target: Entity, action: Action & { type: "set" | "tween" }): void {
  const { field: path } = action;
  const [first, ...rest] = path.split(".");
  const part = rest.length > 0 ? partOf(target, first) : undefined;
  const field = fieldAt(path, part ? [part] : []);
  const holder = field && (part ? holderOf(part.values, rest) : (target as unknown as Plain));
  if (!holder) throw new Error(path ? `"${target.name}" has no field "${path}".` : "A rule has no field chosen.");
  const key = rest.at(-1) ?? first;

  let given = action.type === "set" && action.variable ? getVariable(self, action.variable) : action.to;
  if (field.kind === "string" && given !== null) {
    // Rounded, so that three steps of 0.1 show as 0.3.
    given = String(given).replace(/\{([^{}]+)\}/g, (_, name) => `${Number(getVariable(self, name).toFixed(10))}`);
  }
  if (given !== null && !fits(field, given)) throw new Error(`"${path}" cannot be ${JSON.stringify(given)}.`);
  const wanted = toRunning(field, given, self.game.world.byId);
  const value = action.relative ? sum(holder[key], wanted, path) : wanted;
  if (action.type === "set") holder[key] = value;
  // The target owns the tween, so that a key can open a door and vanish.
  else tween(target, holder, { [key]: value } as never, action.seconds, { ease: action.ease });
}
