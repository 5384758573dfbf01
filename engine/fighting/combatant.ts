import type { AssetRef } from "../core/assets.ts";
import type { Entity } from "../core/entity.ts";
import { Actor } from "./actor.ts";
import type { Place } from "./boxes.ts";
import type { FighterDefinition, Move } from "./definition.ts";
import type { FighterHooks } from "./hooks.ts";
import { InputBuffer } from "./input-buffer.ts";
import { directionOf } from "./notation.ts";

/** What a fight asks of the game around it. A fight that is only measured has no game. */
export interface Host {
  entityOf?(fighter: Combatant): Entity;
  tell?(fighter: Combatant, call: (hooks: FighterHooks) => void): void;
  playSound?(sound: AssetRef, volume: number): void;
  showEffect?(prefab: AssetRef, place: Place, frames: number): void;
}

const EFFECT_FRAMES = 30;
const FREE = new Set(["idle", "walk", "walkBack", "crouch", "jump"]);
const HURT = new Set(["hurt", "hurtLow", "held", "fall"]);

function moveOf({ moves }: FighterDefinition, name: string): Move {
  return moves.get(name) ?? (moves.get("idle") as Move);
}

export class Projectile extends Actor {
  isSpent = false;

  constructor(
    readonly owner: Combatant,
    move: Move,
  ) {
    super();
    this.enter(move);
  }

  get current(): Move {
    return moveOf(this.owner.definition, this.move);
  }
}

/** A fighter in a running game. Scripts may read and write it, and all of it rolls back. */
export class Combatant extends Actor {
  /** Fighters on one team never meet. 0 is a team of one. */
  team = 0;
  health: number;
  meter = 0;
  isGrounded = true;
  /** Frames of freeze to come. */
  hitstop = 0;
  /** Whether this tick is one of hitstop. */
  isFrozen = false;
  /** Frames left in hitstun, blockstun or another state that ends by itself. */
  stun = 0;
  /** Knockback along x, which friction slows. */
  slide = 0;
  /** What became of the current move's attack, which decides its cancels. */
  contact: "none" | "hit" | "block" = "none";
  /** Whether it was free to start any move in this tick. */
  couldAct = true;
  /** Blocks all that can be blocked, whatever it holds. */
  autoGuard = false;
  /** Rounds won in this match. */
  wins = 0;
  /** How many attacks it has taken or blocked. */
  timesStruck = 0;
  /** The hits and damage of the latest combo that it took. */
  comboHits = 0;
  comboDamage = 0;
  /** Hits taken since it began to fall. */
  juggled = 0;
  /** It will lie down when it lands. */
  isKnockedDown = false;
  /** Frames left in which to break a throw. */
  techFrames = 0;
  /** The nearest fighter of another team. */
  opponent: Combatant | null = null;
  /** Who last struck or grabbed it in person. */
  struckBy: Combatant | null = null;
  projectiles: Projectile[] = [];
  /** What its controller holds. Set it from a script when its control is "script". */
  controls = 0;
  inputs = new InputBuffer();

  constructor(
    readonly id: number,
    public definition: FighterDefinition,
    private readonly host: Host,
  ) {
    super();
    this.health = definition.health;
    this.enter(this.current);
    this.placeBoxes();
  }

  get entity(): Entity {
    return this.host.entityOf?.(this) as Entity;
  }

  get current(): Move {
    return moveOf(this.definition, this.move);
  }

  /** Whether it may start any move. */
  get isFree(): boolean {
    return FREE.has(this.move);
  }

  /** Whether another hit would be part of a combo. */
  get isHurt(): boolean {
    return HURT.has(this.move);
  }

  get isBlocking(): boolean {
    return this.move === "block" || this.move === "blockLow";
  }

  /** What it holds, in numpad notation. */
  get direction(): number {
    return directionOf(this.inputs.held, this.facing);
  }

  isAgainst(other: Combatant): boolean {
    return other !== this && (this.team === 0 || other.team !== this.team);
  }

  /** Starts a move or state now, whatever its input, states and cost. `stun` is how long a state such as "hurt" lasts. */
  start(name: string, stun: number = 0): void {
    const move = this.named(name);
    this.enter(move);
    this.stun = stun;
    this.contact = "none";
    if (this.isGrounded) this.vx = this.vy = 0;
    this.playFrame();
    this.placeBoxes();
    this.tell((hooks) => hooks.onMoveStart?.(name));
  }

  /** Fires one of its projectile moves, from a point beside its feet. */
  fire(name: string, x: number = 0, y: number = 0): Projectile {
    const projectile = Object.assign(new Projectile(this, this.named(name)), this.beside(x, y));
    projectile.playFrame();
    projectile.placeBoxes();
    this.projectiles.push(projectile);
    return projectile;
  }

  /** Puts it back as it is when a round begins. It keeps its meter. */
  reset(x: number, facing: number): void {
    Object.assign(this, { x, facing, y: 0, isGrounded: true, health: this.definition.health, projectiles: [] });
    this.hitstop = this.slide = this.comboHits = this.comboDamage = 0;
    this.isFrozen = false;
    // A button that is down already, as from a menu, starts nothing.
    this.inputs = new InputBuffer();
    this.inputs.record(this.controls, false);
    this.inputs.consume();
    this.start("idle");
  }

  /** @internal */
  override playFrame(): void {
    super.playFrame();
    const { projectiles, sounds, effects } = this.current;
    for (const { frame, move, x, y } of projectiles) {
      if (frame === this.frame && this.definition.moves.has(move)) this.fire(move, x, y);
    }
    for (const { frame, sound, volume } of sounds) if (frame === this.frame) this.present(sound, null, this, volume);
    for (const { frame, prefab, x, y, lasts } of effects) {
      if (frame === this.frame && prefab) this.host.showEffect?.(prefab, this.beside(x, y), lasts);
    }
  }

  /** @internal */
  tell(call: (hooks: FighterHooks) => void): void {
    this.host.tell?.(this, call);
  }

  /** @internal */
  present(sound: AssetRef | null, effect: AssetRef | null, place: Place, volume: number = 1): void {
    if (sound) this.host.playSound?.(sound, volume);
    if (effect) this.host.showEffect?.(effect, place, EFFECT_FRAMES);
  }

  private beside(x: number, y: number): Place {
    return { x: (this.x + x * this.facing) | 0, y: (this.y + y) | 0, z: this.z, facing: this.facing };
  }

  private named(name: string): Move {
    const { moves, name: fighter } = this.definition;
    const move = moves.get(name);
    if (!move)
      throw new Error(`${fighter || "This fighter"} has no move "${name}". It has: ${[...moves.keys()].join(", ")}.`);
    return move;
  }
}
