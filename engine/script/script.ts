import type { Entity } from "../core/entity.ts";
import type { Fields, Values } from "../core/field.ts";
import type { Game } from "../core/game.ts";
import type { Transform } from "../core/transform.ts";
import { Input, type InputService } from "../input/input.ts";

/** What every script has. Its own properties are part of the game's state. */
export class ScriptBase {
  static fields: Fields = {};

  readonly game: Game;
  readonly transform: Transform;
  /** A script that is switched off gets no calls. */
  enabled = true;

  constructor(
    readonly entity: Entity,
    values: object,
  ) {
    this.game = entity.game;
    this.transform = entity.transform;
    Object.assign(this, values);
  }

  get input(): InputService {
    return this.game.use(Input);
  }

  /** Once, before the first `update`, when the whole scene exists. */
  start?(): void;
  /** Every tick. `dt` is always 1/60 s. */
  update?(dt: number): void;
  /** `code` names the key's place on the keyboard, as in "KeyW" or "Space". */
  onKeyDown?(code: string): void;
  onKeyUp?(code: string): void;
  /** A collider of this entity began to touch one of `other`. `colliderName` names the other's shape, `ownName` this one's. */
  onEnter?(other: Entity, colliderName: string, ownName: string): void;
  /** Every tick while they touch. */
  duringCollision?(other: Entity, colliderName: string, ownName: string): void;
  onExit?(other: Entity, colliderName: string, ownName: string): void;
  onDestroy?(): void;
}

export interface ScriptType<F extends Fields, Instance = ScriptBase & Values<F>> {
  readonly fields: F;
  new (entity: Entity, values: object): Instance;
}

/** The class that a script extends. Each field becomes a typed property and a row in the Inspector. */
export function Script<F extends Fields = Record<never, never>>(fields: F = {} as F): ScriptType<F> {
  return class extends ScriptBase {
    static override fields = fields;
  } as unknown as ScriptType<F>;
}
