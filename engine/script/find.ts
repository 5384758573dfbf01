import type { ComponentType } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Fields, Givens } from "../core/field.ts";
import { type Caller, gameOf } from "./owner.ts";
import type { ScriptBase, ScriptType } from "./script.ts";
import { Scripts } from "./scripts.ts";

/** An entity must match every part that is given. */
export interface Query {
  name?: string;
  tag?: string;
  has?: ComponentType;
  /** Looks only at this entity and those below it. */
  under?: Entity;
}

type AnyScriptClass<Instance> = abstract new (...values: never[]) => Instance;

function* matches(caller: Caller, query: string | Query): Generator<Entity, undefined> {
  const game = gameOf(caller);
  const { name, tag, has, under }: Query = typeof query === "string" ? { name: query } : query;
  const candidates = under
    ? game.world.subtree(under)
    : has
      ? game.store(has).rows.keys()
      : game.world.entities.values();
  for (const entity of candidates) {
    if (name !== undefined && entity.name !== name) continue;
    if (entity.alive && (tag === undefined || entity.tags.includes(tag)) && (!has || entity.has(has))) yield entity;
  }
}

/** The first entity with this name, or that matches. Entities that are switched off count too. */
export function find(caller: Caller, query: string | Query): Entity | undefined {
  return matches(caller, query).next().value;
}

export function findAll(caller: Caller, query: string | Query): Entity[] {
  return [...matches(caller, query)];
}

/** Every script of this class in the game. */
export function findScripts<Instance extends ScriptBase>(caller: Caller, type: AnyScriptClass<Instance>): Instance[] {
  return gameOf(caller)
    .use(Scripts)
    .attached.filter((script) => script instanceof type) as Instance[];
}

/** The entity's script of this class. */
export function scriptOf<Instance extends ScriptBase>(
  entity: Entity | null | undefined,
  type: AnyScriptClass<Instance>,
): Instance | undefined {
  return entity?.game
    .use(Scripts)
    .of(entity)
    .find((script) => script instanceof type) as Instance | undefined;
}

export function addScript<F extends Fields, Instance extends ScriptBase>(
  entity: Entity,
  type: ScriptType<F, Instance>,
  fields?: Givens<F>,
): Instance {
  return entity.game.use(Scripts).attach(entity, type, fields);
}

export function removeScript(script: ScriptBase): void {
  script.game.use(Scripts).remove(script);
}
