// Which shapes touch, and the hooks that scripts get for it.

import type { Entity } from "../core/entity.ts";
import { Vec3 } from "../core/vector.ts";
import type { ScriptBase } from "../script/script.ts";
import { type ScriptService, Scripts } from "../script/scripts.ts";
import type { Part } from "./actor.ts";
import { FLUSH, type Geometry } from "./geometry.ts";
import type { Space } from "./space.ts";

/** A body rests a little way off what holds it up, and still counts as touching. */
const RESTING_GAP = 0.025;
const NOBODY: readonly ScriptBase[] = Object.freeze([]);

type Hook = "onEnter" | "duringCollision" | "onExit";

interface Side {
  entity: Entity;
  index: number;
  name: string;
  /** The scripts that got `onEnter`. Exactly these get `onExit`, whatever has become of them. */
  told: readonly ScriptBase[];
}

function sideOf({ actor, index, shape }: Part): Side {
  return { entity: actor.entity, index, name: shape.name, told: NOBODY };
}

class Contact {
  readonly first: Side;
  readonly second: Side;
  /** Not state: parts are replaced on a restore. */
  readonly #link: Link;

  constructor(link: Link) {
    this.first = sideOf(link.a);
    this.second = sideOf(link.b);
    this.#link = link;
  }

  get link(): Link {
    return this.#link;
  }

  get isActive(): boolean {
    return this.first.entity.active && this.second.entity.active;
  }
}

interface Link {
  a: Part;
  b: Part;
  /** The last round in which they touched. */
  seenIn: number;
  /** The share of its first tick at which it began. */
  time: number;
}

const [from, move, normal] = /* @__PURE__ */ [0, 1, 2].map(() => new Vec3());

export class Contacts {
  /** In the order that they began. */
  readonly #all: Contact[];
  /** By the first part, then the second. */
  readonly #links = new Map<Part, Map<Part, Link>>();
  readonly #begun: Link[] = [];
  readonly #scripts: ScriptService;
  #round = 1;
  #removalsSeen = 0;

  constructor(private readonly space: Space) {
    this.#all = space.game.state.track("contacts", []);
    this.#scripts = space.game.use(Scripts);
    space.game.restored.on(() => this.#links.clear());
  }

  /** Call before each step. Contacts outlive an edit of their shapes, as long as those keep their place and name. */
  begin(): void {
    this.#round++;
    if (this.#removalsSeen === this.space.removals) return;
    this.#removalsSeen = this.space.removals;
    const partOf = ({ entity, index, name }: Side): Part | undefined =>
      this.space.actorOf(entity)?.parts.find((part) => part.index === index && part.shape.name === name);
    for (const { link, first, second } of this.#all) {
      if (!link.a.isRemoved && !link.b.isRemoved) continue;
      this.#unlink(link);
      const [a, b] = [partOf(first), partOf(second)];
      if (a && b) this.#link(Object.assign(link, { a, b }));
    }
  }

  /** Records that two parts have touched in this step, `time` of the way through it. */
  touch(a: Part, b: Part, time: number): void {
    if (b.order < a.order) {
      this.touch(b, a, time);
      return;
    }
    const link = this.#links.get(a)?.get(b);
    if (link) link.seenIn = this.#round;
    else if (a.actor.trail?.listens || b.actor.trail?.listens) {
      this.#begun.push(this.#link({ a, b, time, seenIn: this.#round }));
    }
  }

  /** Finds the contacts of everything that is awake. */
  detect(geometry: Geometry): void {
    const { tree, awake } = this.space;
    tree.pairs(
      (wake) => {
        for (const { parts } of awake) for (let i = 0; i < parts.length; i++) wake(parts[i].leaf);
      },
      (a, b) => {
        if (!a.meets(b) || !(a.actor.trail?.listens || b.actor.trail?.listens)) return;
        if (a.order < b.order) this.#test(a, b, geometry);
        else this.#test(b, a, geometry);
      },
    );
    for (const { link } of this.#all) {
      const isAsleep = link.a.actor.stepsAwake === 0 && link.b.actor.stepsAwake === 0;
      if (isAsleep && !link.a.isRemoved && !link.b.isRemoved) link.seenIn = this.#round;
    }
  }

  /** Calls the hooks: exits, then enters from the earliest on, then `duringCollision`. */
  announce(): void {
    const removals = this.space.removals;
    this.#end(({ link }) => link.seenIn !== this.#round);
    const begun = this.#begun.splice(0);
    begun.sort((p, q) => p.time - q.time || p.a.order - q.a.order || p.b.order - q.b.order);
    for (const link of begun) this.#start(new Contact(link));
    for (const contact of this.#all) this.#tell(contact, "duringCollision");
    // What the hooks destroyed or disabled leaves in the same tick, while its transform can still be read.
    for (let seen = removals; seen !== this.space.removals; ) {
      seen = this.space.removals;
      this.#end((contact) => !contact.isActive);
    }
  }

  #test(a: Part, b: Part, geometry: Geometry): void {
    const [p, q] = [a.actor, b.actor];
    // Solid bodies and characters do not go in a straight line, so they report what they run into themselves.
    const blocks = !a.isTrigger && !b.isTrigger && (p.isFree || q.isFree);
    const gap = geometry.gap(a, b, a.from(b, from), normal);
    if (blocks) {
      const isPassing = gap < -RESTING_GAP || normal.y * (a.shape.oneWay ? -1 : 1) <= 0;
      if (gap < RESTING_GAP && !(isPassing && (a.shape.oneWay || b.shape.oneWay))) this.touch(a, b, 1);
      return;
    }
    const link = this.#links.get(a)?.get(b);
    const overlaps = gap < -FLUSH;
    if (link && overlaps) {
      link.seenIn = this.#round;
      return;
    }
    move.set(p.dx - q.dx, p.dy - q.dy, p.dz - q.dz);
    if (geometry.gap(a, b, from.subtract(move), normal) < -FLUSH) {
      if (!link) this.touch(a, b, 0);
      return;
    }
    const time = geometry.cast(a, b, from, move, normal);
    if (overlaps || time < 1) this.touch(a, b, Math.min(time, 1));
  }

  #link(link: Link): Link {
    this.#links.set(link.a, (this.#links.get(link.a) ?? new Map()).set(link.b, link));
    return link;
  }

  #unlink({ a, b }: Link): void {
    const links = this.#links.get(a);
    if (links?.delete(b) && links.size === 0) this.#links.delete(a);
  }

  #start(contact: Contact): void {
    if (!contact.isActive) {
      this.#unlink(contact.link);
      return;
    }
    // Both sides are listed first, so that a coin still hears of the player who has just destroyed it.
    for (const side of [contact.first, contact.second]) {
      side.told = this.#scripts.of(side.entity).filter((script) => script.enabled);
    }
    this.#all.push(contact);
    this.#tell(contact, "onEnter");
  }

  #end(hasEnded: (contact: Contact) => boolean): void {
    const all = this.#all;
    const ended: Contact[] = [];
    let kept = 0;
    for (const contact of all) {
      if (hasEnded(contact)) ended.push(contact);
      else all[kept++] = contact;
    }
    all.length = kept;
    for (const contact of ended) {
      this.#unlink(contact.link);
      this.#tell(contact, "onExit");
    }
  }

  #tell({ first, second }: Contact, hook: Hook): void {
    this.#tellSide(first, second, hook);
    this.#tellSide(second, first, hook);
  }

  #tellSide(own: Side, other: Side, hook: Hook): void {
    for (const script of own.told) {
      if (!script[hook]) continue;
      if (hook === "duringCollision" && !(script.enabled && own.entity.active && other.entity.active)) continue;
      this.#scripts.call(script, () => script[hook]?.(other.entity, other.name, own.name));
    }
  }
}
