// What the user changes in a running game. An edit is made between two ticks, so that it shows while paused.

import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Field } from "../core/field.ts";
import type { Game } from "../core/game.ts";
import type { RecordedEvent } from "../core/outside.ts";
import { ambient } from "../core/random.ts";
import { TransformComponent } from "../core/transform-component.ts";
import { type Plain, toRunning, toStored } from "../core/values.ts";
import type { ScriptEntry } from "../document/entity-record.ts";
import type { Slot } from "../document/overrides.ts";
import { type ScriptClass, Scripts } from "../script/scripts.ts";

/** With a `part` and no `name`, `value` adds that component or script, and `null` removes it. */
export interface LiveEdit extends Slot {
  entity: string;
  /** In stored form. A vector's axes that are `null` stay as they are. */
  value: unknown;
  /** The script that defines the component, if it is the project's own, so that a build takes it in. */
  uses?: AssetRef;
}

export const EDIT = "edit";

export function withAxesKept(field: Field, value: unknown, present: unknown): unknown {
  if (!field.kind.startsWith("vec") || !Array.isArray(value)) return value;
  return value.map((axis, at) => axis ?? (present as unknown[])[at]);
}

function setField(
  game: Game,
  values: object | undefined,
  field: Field | undefined,
  name: string,
  value: unknown,
): void {
  if (!values || !field) return;
  const whole = withAxesKept(field, value, field.kind.startsWith("vec") && toStored(field, (values as Plain)[name]));
  (values as Plain)[name] = toRunning(field, whole, game.world.byId);
}

function editComponent(entity: Entity, component: string, name: string | undefined, value: unknown): void {
  const { game } = entity;
  const type = component === TransformComponent.name ? TransformComponent : game.components.get(component);
  if (!type) return;
  if (name !== undefined) {
    const values = type === TransformComponent ? entity.transform : entity.find(type);
    setField(game, values, (type.fields as Record<string, Field>)[name], name, value);
  } else if (value) game.putComponent(entity, type, value as Plain);
  else entity.remove(type);
}

function editScript(entity: Entity, id: string, name: string | undefined, value: unknown): void {
  const scripts = entity.game.use(Scripts);
  const script = scripts.byIdOn(entity)?.get(id);
  if (!script) {
    if (name === undefined && value) scripts.follow(entity, [], [value as ScriptEntry]);
  } else if (name === "enabled") script.enabled = value === true;
  else if (name !== undefined)
    setField(entity.game, script, (script.constructor as ScriptClass).fields[name], name, value);
  else if (!value) scripts.remove(script);
}

function applyEdit(game: Game, { entity: id, part, name, value }: LiveEdit): void {
  const entity = game.world.byId(id);
  if (!entity) return;
  ambient.random = game.random;
  if (part?.component !== undefined) editComponent(entity, part.component, name, value);
  else if (part) editScript(entity, part.script, name, value);
  else if (name === "name") entity.name = String(value);
  else if (name === "enabled") entity.enabled = value === true;
  else if (name === "tags") entity.tags = [...(value as string[])];
  game.world.settle();
}

/** A game's edits, by the tick after which each was made. It makes them again whenever the game passes that tick. */
export class EditLog {
  readonly #game: Game;
  readonly #byTick = new Map<number, LiveEdit[]>();
  #done = { tick: 0, count: 0 };

  constructor(game: Game) {
    this.#game = game;
    game.beforeTick.on(() => this.catchUp());
    game.restored.on(() => {
      this.#done = { tick: game.tick, count: 0 };
    });
  }

  get recording(): RecordedEvent[] {
    return [...this.#byTick].flatMap(([tick, edits]) => edits.map((edit) => ({ tick, event: [EDIT, edit] as const })));
  }

  add(tick: number, edit: LiveEdit): void {
    if (!this.#byTick.get(tick)?.push(edit)) this.#byTick.set(tick, [edit]);
  }

  /** Makes the present tick's edits that have not been made. */
  catchUp(): void {
    const game = this.#game;
    const edits = this.#byTick.get(game.tick);
    if (!edits) return;
    if (this.#done.tick !== game.tick) this.#done = { tick: game.tick, count: 0 };
    while (this.#done.count < edits.length) {
      try {
        applyEdit(game, edits[this.#done.count++]);
      } catch (error) {
        game.reportError(error, "", `In an edit at tick ${game.tick}`);
      }
    }
  }

  cutAfter(tick: number): void {
    for (const recorded of this.#byTick.keys()) if (recorded > tick) this.#byTick.delete(recorded);
  }
}

export const Edits = (game: Game): EditLog => new EditLog(game);
