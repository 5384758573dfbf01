import type { Entity } from "./entity.ts";

/** What systems may ask of a store's rows. */
export interface Rows<Row> extends Iterable<[Entity, Row]> {
  readonly size: number;
  get(entity: Entity): Row | undefined;
  has(entity: Entity): boolean;
  set(entity: Entity, row: Row): unknown;
  delete(entity: Entity): boolean;
  keys(): Iterable<Entity>;
  values(): Iterable<Row>;
  forEach(visit: (row: Row, entity: Entity) => void): void;
}

/** Rows in the order of their slots. For a component that most entities have, this fills far faster than a `Map`. */
export class SlotRows<Row> implements Rows<Row> {
  size = 0;
  private readonly owners: (Entity | undefined)[] = [];
  private readonly rows: (Row | undefined)[] = [];

  get(entity: Entity): Row | undefined {
    return this.has(entity) ? this.rows[entity.slot] : undefined;
  }

  has(entity: Entity): boolean {
    return entity.slot < this.owners.length && this.owners[entity.slot] === entity;
  }

  set(entity: Entity, row: Row): void {
    const { owners, rows } = this;
    // A write far past the end would turn the arrays into slow dictionaries.
    for (let slot = owners.length; slot < entity.slot; slot++) owners[slot] = rows[slot] = undefined;
    if (!this.has(entity)) this.size++;
    owners[entity.slot] = entity;
    rows[entity.slot] = row;
  }

  delete(entity: Entity): boolean {
    if (!this.has(entity)) return false;
    this.owners[entity.slot] = this.rows[entity.slot] = undefined;
    this.size--;
    return true;
  }

  forEach(visit: (row: Row, entity: Entity) => void): void {
    for (let slot = 0; slot < this.owners.length; slot++) {
      const entity = this.owners[slot];
      if (entity) visit(this.rows[slot] as Row, entity);
    }
  }

  *keys(): Iterable<Entity> {
    for (const entity of this.owners) if (entity) yield entity;
  }

  *values(): Iterable<Row> {
    for (const row of this.rows) if (row) yield row;
  }

  *[Symbol.iterator](): Iterator<[Entity, Row]> {
    for (const entity of this.keys()) yield [entity, this.rows[entity.slot] as Row];
  }
}
