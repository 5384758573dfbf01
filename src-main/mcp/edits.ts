// An assistant's edits, made of the same operations as the Inspector's.

import { z } from "zod";
import type { Catalog } from "../../engine/core/assets.ts";
import type { ComponentType } from "../../engine/core/component.ts";
import type { Plain } from "../../engine/core/values.ts";
import {
  addComponent,
  addScript,
  editEntity,
  editScript,
  newEntityId,
  orderAfter,
  ownerOf,
  removeComponent,
  removeScript,
  setField,
} from "../../engine/document/entity-edits.ts";
import { compareSiblings, type EntityPair, type EntityRecord, scriptId } from "../../engine/document/entity-record.ts";
import { WHOLE } from "../../engine/document/formats.ts";
import { suggest } from "../../engine/document/nearest.ts";
import { PrefabExpander } from "../../engine/document/prefab.ts";
import type { Draft } from "../../engine/document/records.ts";
import { pathInput } from "./tool.ts";

const values = z.record(z.string(), z.unknown());
const assetRef = z.strictObject({ asset: z.string(), path: z.string().optional() });

const parts = {
  path: pathInput.optional().describe("The scene or prefab. By default, the start scene."),
  name: z.string().optional(),
  parent: z
    .string()
    .nullable()
    .optional()
    .describe("An entity's id, or null for the top. The local transform is kept."),
  order: z.union([z.string(), z.number()]).optional().describe("Sorts it among its siblings. By default it goes last."),
  enabled: z.boolean().optional(),
  tags: z.array(z.string()).optional(),
  components: z
    .record(z.string(), values.nullable())
    .optional()
    .describe(
      'By name, the fields to set, as {"light": {"intensity": 2}}. A missing one is added, and null removes one.',
    ),
  scripts: z
    .array(
      z.strictObject({
        source: assetRef,
        fields: values.optional(),
        enabled: z.boolean().optional(),
        removed: z.boolean().optional(),
      }),
    )
    .optional()
    .describe("Matched by source. A missing one is added."),
};

export const editInput = z.discriminatedUnion("op", [
  z.strictObject({
    op: z.literal("add"),
    id: z
      .string()
      .regex(/^[^/\0]+$/)
      .optional()
      .describe("Any unused text, for later edits to refer to."),
    prefab: assetRef.optional().describe("Makes it an instance of a prefab or model."),
    ...parts,
  }),
  z.strictObject({
    op: z.literal("update"),
    id: z.string().describe("INSTANCE/INNER overrides a part of an instance."),
    ...parts,
  }),
  z.strictObject({ op: z.literal("remove"), path: parts.path, id: z.string().describe("Its children go too.") }),
  z.strictObject({
    op: z.literal("set"),
    path: pathInput,
    values: values.describe("Top-level members of diorama.json, a material or a program. Each is replaced whole."),
  }),
]);

export type Edit = z.output<typeof editInput>;

export function setValues(draft: Draft<Plain>, given: Plain): void {
  draft.set(WHOLE, { ...draft.get(WHOLE), ...given });
}

/** Applies edits to the draft of one scene or prefab. Each throws if it cannot be made. */
export class EntityEditor {
  readonly #ids: Set<string>;
  readonly #expander: PrefabExpander;
  /** By parent, its last child so far. */
  readonly #lastChildren = new Map<string | undefined, EntityPair>();
  /** By holder, all that have ever been under it. */
  readonly #children = new Map<string | undefined, string[]>();

  constructor(
    private readonly draft: Draft<EntityRecord>,
    ids: Iterable<string>,
    private readonly catalog: Catalog,
    private readonly types: readonly ComponentType[],
  ) {
    this.#ids = new Set(ids);
    this.#expander = new PrefabExpander(catalog);
    for (const id of this.#ids) this.#notePlace(id);
  }

  /** Returns the entity's id. */
  apply(edit: Exclude<Edit, { op: "set" }>): string {
    const { id = newEntityId() } = edit;
    if (edit.op === "add") {
      if (this.#ids.has(id)) throw new Error(`The id "${id}" is taken.`);
      this.#ids.add(id);
      this.draft.set(id, {});
    }
    const isOwn = this.#current(id) === this.draft.get(id);
    if (!isOwn && (edit.op === "remove" || edit.parent !== undefined || edit.order !== undefined)) {
      throw new Error(`"${id}" is part of a prefab instance, so it cannot be moved or removed. Switch it off instead.`);
    }
    if (edit.op === "remove") this.#remove(id);
    else this.#update(id, edit);
    return id;
  }

  #notePlace(id: string): void {
    const pair: EntityPair = [id, this.draft.get(id) ?? {}];
    const holder = this.#holderOf(id);
    if (!this.#children.get(holder)?.push(id)) this.#children.set(holder, [id]);
    const last = this.#lastChildren.get(pair[1].parent);
    if (!last || compareSiblings(last, pair) < 0) this.#lastChildren.set(pair[1].parent, pair);
  }

  /** With its prefab's values, if it is inside an instance. */
  #current(id: string): EntityRecord {
    const owner = ownerOf(this.draft, id);
    const own = this.draft.get(owner);
    const record = owner === id || !own ? own : this.#expander.inside(owner, own).find(([inner]) => inner === id)?.[1];
    if (!record) throw new Error(`There is no entity with the id "${id}". query_scene finds ids by name.`);
    return record;
  }

  #remove(top: string): void {
    const doomed = new Set([top]);
    for (const id of doomed) {
      for (const child of this.#children.get(id) ?? []) if (this.#holderOf(child) === id) doomed.add(child);
    }
    for (const id of doomed) if (this.#ids.delete(id)) this.draft.delete(id);
  }

  /** The scene's own entity that it is under. */
  #holderOf(id: string): string | undefined {
    const parent = this.draft.get(id)?.parent;
    return parent && ownerOf(this.draft, parent);
  }

  #update(id: string, edit: Edit & { op: "add" | "update" }): void {
    const { draft } = this;
    const { name, parent, enabled, tags, components = {}, scripts = [] } = edit;
    if (parent) this.#current(parent);
    const isPlaced = edit.op === "add" || parent !== undefined;
    const order =
      edit.order ?? (isPlaced ? orderAfter(this.#lastChildren.get(parent ?? undefined)?.[1].order) : undefined);
    const members = { name, parent, order, enabled, tags, prefab: edit.op === "add" ? edit.prefab : undefined };
    editEntity(draft, id, (target, isOverride) => {
      for (const [key, value] of Object.entries(members)) {
        if (value === null || (value === true && !isOverride)) Reflect.deleteProperty(target, key);
        else if (value !== undefined) Reflect.set(target, key, value);
      }
    });
    if (order !== undefined) this.#notePlace(id);

    for (const [key, given] of Object.entries(components)) {
      const type = this.types.find((known) => known.name === key);
      if (!given) removeComponent(draft, id, key);
      else if (!type)
        throw new Error(
          `There is no "${key}" component. ${suggest(
            key,
            this.types.map(({ name }) => name),
          )}`,
        );
      else {
        addComponent(draft, id, this.#current(id), type);
        for (const [member, value] of Object.entries(given)) setField(draft, id, type, member, value);
      }
    }
    for (const { source, fields, enabled, removed } of scripts) {
      const script = this.catalog.find(source);
      if (!script) throw new Error(`There is no script ${source.path ?? source.asset}. Write it first.`);
      const entry = this.#current(id).scripts?.find((other) => this.catalog.find(other.source) === script);
      if (removed) {
        if (entry) removeScript(draft, id, scriptId(entry));
        continue;
      }
      if (!entry) addScript(draft, id, this.#current(id), { asset: script.id, path: script.path });
      editScript(draft, id, entry ? scriptId(entry) : script.id, (target) => {
        if (fields) target.fields = { ...target.fields, ...fields };
        if (enabled !== undefined) target.enabled = enabled;
      });
    }
  }
}
