import type { ComponentType } from "./component.ts";
import type { Fields, Givens, Values } from "./field.ts";
import type { Game } from "./game.ts";
import { decompose, invert, multiply } from "./matrix.ts";
import { Transform } from "./transform.ts";

const NO_TAGS: readonly string[] = Object.freeze([]);

/** A thing in the world: a name, a place in the tree, and components. Make one with `game.world.create`. */
export class Entity {
  name = "";
  tags: readonly string[] = NO_TAGS;
  /** False once destroyed. Only the world writes it. */
  alive = true;
  /** Whether it and all its ancestors are enabled. Only the world writes it. */
  active = true;
  private switchedOn = true;
  readonly #game: Game;
  #transform: Transform | undefined;

  constructor(
    game: Game,
    readonly id: string,
    /** Its index in `Transforms`. Another entity may get it after this one is destroyed. */
    public slot: number,
  ) {
    this.#game = game;
  }

  get game(): Game {
    return this.#game;
  }

  get transform(): Transform {
    this.#transform ??= new Transform(this.#game.world.transforms, this.slot);
    return this.#transform;
  }

  get enabled(): boolean {
    return this.switchedOn;
  }
  set enabled(enabled: boolean) {
    if (enabled === this.switchedOn) return;
    this.switchedOn = enabled;
    this.#game.world.refreshActivity(this);
  }

  get parent(): Entity | null {
    const { world } = this.#game;
    return world.at(world.transforms.parentOf(this.slot)) ?? null;
  }

  get children(): Entity[] {
    return this.#game.world.childrenOf(this);
  }

  /** Makes it the last child of `parent`. It stays where it is in the world unless `keepWorld` is false. */
  setParent(parent: Entity | null, { keepWorld = true }: { keepWorld?: boolean } = {}): void {
    const world = keepWorld ? this.transform.worldMatrix.slice() : undefined;
    this.#game.world.reparent(this, parent);
    if (!world) return;
    this.transform.setPose(decompose(parent ? multiply(invert(parent.transform.worldMatrix), world) : world));
  }

  has(type: ComponentType): boolean {
    return this.#game.store(type).rows.has(this);
  }

  /** The component's live values, if the entity has it. */
  find<F extends Fields>(type: ComponentType<F>): Values<F> | undefined {
    return this.#game.store(type).view(this);
  }

  /** The component's live values. Throws if the entity does not have it. */
  get<F extends Fields>(type: ComponentType<F>): Values<F> {
    const values = this.find(type);
    if (!values) throw new Error(`"${this.name}" has no ${type.name} component.`);
    return values;
  }

  /** Adds the component, or replaces its values, along with the components that it requires. */
  add<F extends Fields>(type: ComponentType<F>, values: Givens<F> = {}): Values<F> {
    this.#game.putComponent(this, type, values);
    return this.get(type);
  }

  remove(type: ComponentType): void {
    this.#game.store(type).remove(this);
  }

  /** Destroys it and all below it. Its transform stays readable until the tick ends. */
  destroy(): void {
    this.#game.world.destroy(this);
  }

  /** @internal */
  syncTransform(): void {
    this.#transform?.moveToSlot(this.slot);
  }
}
