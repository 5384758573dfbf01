// Which shapes touch, and the hooks that scripts get for it.

import type { Hash } from "../core/hash.ts";
import { Vec3 } from "../core/vector.ts";
import type { ScriptBase } from "../script/script.ts";
import { type ScriptService, Scripts } from "../script/scripts.ts";
import { type Part, Side } from "./actor.ts";
import { FLUSH, type Geometry } from "./geometry.ts";
import { RESTING_GAP } from "./pairs.ts";
import type { Space } from "./space.ts";

type Hook = "onEnter" | "duringCollision" | "onExit";

// These are classes because V8 discards compiled code when an object literal turns out to live long.

class Contact {
  constructor(
    /** Counts contacts in the order that they began. */
    readonly serial: number,
    /** In the list of all. */
    public place: number,
    readonly first: Side,
    readonly second: Side,
  ) {}
}

/** Ties a contact, which is state, to its parts, which are not. */
class Link {
  /** The last round in which they touched. */
  seenIn = 0;

  constructor(
    readonly key: number,
    readonly a: Part,
    readonly b: Part,
    /** The share of its first tick at which it began. */
    readonly time: number,
    public contact?: Contact,
  ) {}
}

const [from, move, normal] = /* @__PURE__ */ [0, 1, 2].map(() => new Vec3());

/** Cantor's pairing of two leaves, which keeps keys small enough to be quick. */
function keyOf(a: number, b: number): number {
  return ((a + b) * (a + b + 1)) / 2 + a;
}

function byTime(p: Link, q: Link): number {
  const order = p.time - q.time || p.a.order - q.a.order || p.b.order - q.b.order;
  // Whole numbers, since each fraction that is returned costs an allocation.
  return order < 0 ? -1 : 1;
}

function bySerial(p: Contact, q: Contact): number {
  return p.serial - q.serial;
}

function isActive({ first, second }: Contact): boolean {
  return first.entity.active && second.entity.active;
}

function isEnabled(script: ScriptBase): boolean {
  return script.enabled;
}

function watches({ told }: Side): boolean {
  return told.some((script) => script.duringCollision);
}

/** By value, so that it makes no difference which sides are shared. */
function hashContacts(contacts: readonly Contact[], hash: Hash): void {
  for (const { serial, first, second } of contacts) {
    for (const { entity, index, told } of [first, second]) hash.numbers([serial, entity.slot, index, told.length]);
  }
}

export class Contacts {
  readonly #state = {
    made: 0,
    all: [] as Contact[],
    /** Those with a script that has `duringCollision`. */
    watched: new Set<Contact>(),
  };
  readonly #links = new Map<number, Link>();
  readonly #begun: Link[] = [];
  readonly #parted: Link[] = [];
  readonly #ended: Contact[] = [];
  /** Contacts whose parts have been replaced or removed. */
  #orphans: Contact[] = [];
  /** Links that the list of pairs may not know of: to be tested in this step, and in the next. */
  #unlisted: Link[] = [];
  #bumped: Link[] = [];
  readonly #scripts: ScriptService;
  #round = 1;
  #removalsSeen = 0;

  constructor(private readonly space: Space) {
    space.game.state.track("contacts", this.#state, { hash: (hash) => hashContacts(this.#state.all, hash) });
    this.#scripts = space.game.use(Scripts);
    space.game.restored.on(() => {
      this.#links.clear();
      this.#orphans = [...this.#state.all];
      this.#bumped = [];
    });
  }

  /** Call before each step. Contacts outlive an edit of their shapes, as long as those keep their place and name. */
  begin(): void {
    this.#round++;
    this.#findOrphans();
    this.#unlisted = this.#bumped.filter(({ a, b }) => !a.isRemoved && !b.isRemoved);
    this.#bumped = [];
    const partOf = ({ entity, index, name }: Side): Part | undefined => {
      const part = this.space.actorOf(entity)?.partAt(index);
      return part?.shape.name === name ? part : undefined;
    };
    for (const contact of this.#orphans.splice(0)) {
      const [a, b] = [partOf(contact.first), partOf(contact.second)];
      if (a && b) this.#unlisted.push(this.#link(new Link(keyOf(a.leaf, b.leaf), a, b, 0, contact)));
      else this.#ended.push(contact);
    }
  }

  /** Records that one part has run into another in this step, `time` of the way through it. */
  bump(a: Part, b: Part, time: number): void {
    if (b.order < a.order) this.bump(b, a, time);
    else if (a.actor.listens || b.actor.listens) {
      const link = this.#links.get(keyOf(a.leaf, b.leaf)) ?? this.#open(a.leaf, b.leaf, time);
      link.seenIn = this.#round;
      this.#bumped.push(link);
    }
  }

  detect(geometry: Geometry): void {
    this.space.scan((a, b) => this.#test(a, b, geometry));
    for (const link of this.#unlisted) {
      if (link.a.meets(link.b)) this.#test(link.a.leaf, link.b.leaf, geometry);
      else this.#parted.push(link);
    }
  }

  /** Calls the hooks: exits, then enters from the earliest on, then `duringCollision`. */
  announce(): void {
    this.#tellEnded();
    this.#tellBegun();
    for (const contact of this.#state.watched) this.#tell(contact, "duringCollision");
    // What the hooks destroyed or disabled leaves in the same tick, while its transform can still be read.
    while (this.#findOrphans()) {
      for (const contact of this.#orphans.splice(0)) (isActive(contact) ? this.#orphans : this.#ended).push(contact);
      this.#tellEnded();
    }
  }

  #findOrphans(): boolean {
    if (this.#removalsSeen === this.space.removals) return false;
    this.#removalsSeen = this.space.removals;
    for (const link of this.#links.values())
      if (link.a.isRemoved || link.b.isRemoved) this.#unlink(link, this.#orphans);
    return true;
  }

  /** Takes leaves. It gives the same answer, and does no more, when asked again in one step. */
  #test(a: number, b: number, geometry: Geometry): boolean {
    const { pairs } = this.space;
    const link = this.#links.get(keyOf(a, b));
    if (link?.seenIn === this.#round) return true;
    const time = pairs.areBoxes(a, b)
      ? pairs.timeOfBoxes(a, b, link !== undefined)
      : this.#timeOfTouch(pairs.tree.itemAt(a), pairs.tree.itemAt(b), geometry, link !== undefined);
    if (time <= 1) (link ?? this.#open(a, b, time)).seenIn = this.#round;
    else if (link) this.#parted.push(link);
    return time <= 1;
  }

  #timeOfTouch(a: Part, b: Part, geometry: Geometry, wasTouching: boolean): number {
    const p = a.actor;
    const q = b.actor;
    const gap = geometry.gap(a, b, a.from(b, from), normal);
    // Solid bodies and characters do not go in a straight line, so they report what they run into themselves.
    if (!a.isTrigger && !b.isTrigger && (p.isFree || q.isFree)) {
      const isPassing = gap < -RESTING_GAP || normal.y * (a.shape.oneWay ? -1 : 1) <= 0;
      return gap < RESTING_GAP && !(isPassing && (a.shape.oneWay || b.shape.oneWay)) ? 1 : Infinity;
    }
    const overlaps = gap < -FLUSH;
    if (wasTouching && overlaps) return 0;
    move.set(p.dx - q.dx, p.dy - q.dy, p.dz - q.dz);
    if (geometry.gap(a, b, from.subtract(move), normal) < -FLUSH) return wasTouching ? Infinity : 0;
    const time = geometry.cast(a, b, from, move, normal);
    return time < 1 ? time : overlaps ? 1 : Infinity;
  }

  #open(a: number, b: number, time: number): Link {
    const { tree } = this.space.pairs;
    const link = this.#link(new Link(keyOf(a, b), tree.itemAt(a), tree.itemAt(b), time));
    this.#begun.push(link);
    return link;
  }

  #link(link: Link): Link {
    this.#links.set(link.key, link);
    return link;
  }

  #unlink({ key, contact }: Link, contactsGoTo: Contact[]): void {
    if (this.#links.delete(key) && contact) contactsGoTo.push(contact);
  }

  #sideOf(part: Part): Side {
    const { revision } = this.#scripts;
    if (!part.side || part.scriptsRevision !== revision) {
      const { entity } = part.actor;
      part.side = new Side(entity, part.index, part.shape.name, this.#scripts.of(entity));
      part.scriptsRevision = revision;
    }
    const { side } = part;
    return side.told.every(isEnabled)
      ? side
      : new Side(side.entity, side.index, side.name, side.told.filter(isEnabled));
  }

  #start(link: Link): void {
    const state = this.#state;
    // Both sides are listed first, so that a coin still hears of the player who has just destroyed it.
    const contact = new Contact(state.made, state.all.length, this.#sideOf(link.a), this.#sideOf(link.b));
    if (!isActive(contact)) {
      this.#unlink(link, this.#ended);
      return;
    }
    state.made++;
    link.contact = contact;
    state.all.push(contact);
    if (watches(contact.first) || watches(contact.second)) state.watched.add(contact);
    this.#tell(contact, "onEnter");
  }

  #tellBegun(): void {
    for (const link of this.#begun.splice(0).sort(byTime)) this.#start(link);
  }

  #tellEnded(): void {
    for (const link of this.#parted.splice(0)) this.#unlink(link, this.#ended);
    for (const contact of this.#ended.splice(0).sort(bySerial)) {
      const { all } = this.#state;
      const last = all.pop() as Contact;
      last.place = contact.place;
      if (last !== contact) all[last.place] = last;
      if (this.#state.watched.size > 0) this.#state.watched.delete(contact);
      this.#tell(contact, "onExit");
    }
  }

  #tell({ first, second }: Contact, hook: Hook): void {
    this.#tellSide(first, second, hook);
    this.#tellSide(second, first, hook);
  }

  #tellSide(own: Side, { entity, name }: Side, hook: Hook): void {
    for (const script of own.told) {
      try {
        // By name, since a lookup by key is many times slower.
        if (hook === "onEnter") script.onEnter?.(entity, name, own.name);
        else if (hook === "onExit") script.onExit?.(entity, name, own.name);
        else if (script.enabled && own.entity.active && entity.active) script.duringCollision?.(entity, name, own.name);
      } catch (error) {
        this.#scripts.fail(script, error);
      }
    }
  }
}
