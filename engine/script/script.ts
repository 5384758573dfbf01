import type { SoundRule } from "../audio/sound-rule.ts";
import type { Canvas } from "../canvas/canvas.ts";
import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import type { Fields, Values } from "../core/field.ts";
import type { Game } from "../core/game.ts";
import type { Transform } from "../core/transform.ts";
import type { FighterHooks } from "../fighting/hooks.ts";
import type { InputHooks } from "../input/hooks.ts";
import { Input, type InputService } from "../input/input.ts";
import type { UiHooks } from "../ui/hooks.ts";

export interface ScriptBase extends InputHooks, UiHooks, FighterHooks {}

/** What every script has. Its own properties are part of the game's state. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: every hook is optional, so none can be missing.
export class ScriptBase {
  static fields: Fields = {};

  readonly game: Game;
  readonly transform: Transform;
  /** A script that is switched off gets no calls. */
  enabled = true;
  /** Set it for menus: the script, its timers and its tweens go on while the game is paused. */
  whilePaused = false;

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
  /** Every frame, even while paused, and never in a game with no screen. So it must only read the game. */
  draw?(canvas: Canvas): void;
  /** A collider of this entity began to touch one of `other`. `colliderName` names the other's shape, `ownName` this one's. */
  onEnter?(other: Entity, colliderName: string, ownName: string): void;
  /** Every tick while they touch. */
  duringCollision?(other: Entity, colliderName: string, ownName: string): void;
  /** They ceased to touch, or one was destroyed or switched off. There is one for every `onEnter`. */
  onExit?(other: Entity, colliderName: string, ownName: string): void;
  /** An animator on this entity, or on `source` below it, passed one of its clip's events. */
  onAnimationEvent?(name: string, source: Entity): void;
  /** Its clip does not loop, and has reached its end. */
  onAnimationEnd?(clip: AssetRef, source: Entity): void;
  /** Which sounds play when. It is asked each tick, so it should only read. */
  defineSounds?(): readonly SoundRule[];
  /** When its entity is destroyed or it is removed, if it had started. */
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
