// An FBX scene is a flat list of objects, and a list of connections that put one inside another.

import type { Triple } from "../source.ts";
import { childOf, childrenOf, type FbxRecord, type Value } from "./records.ts";

type Properties = Map<string, Value[]>;

interface Link {
  object: FbxObject;
  /** The property of the outer object that it feeds, if any. */
  property?: string;
}

function propertiesOf(record: FbxRecord | undefined): Properties {
  return new Map(
    childrenOf(childOf(record, "Properties70"), "P").map(({ values }) => [String(values[0]), values.slice(4)]),
  );
}

export class FbxObject {
  readonly name: string;
  /** Such as Mesh, LimbNode or Cluster. */
  readonly subtype: string;
  readonly own: Properties;
  readonly inner: Link[] = [];
  readonly outer: Link[] = [];

  constructor(
    readonly record: FbxRecord,
    /** The file's defaults for this type of object. */
    private readonly template: Properties = new Map(),
  ) {
    this.name = String(record.values[1] ?? "").replace(/^\w*::/, "");
    this.subtype = String(record.values[2] ?? "");
    this.own = propertiesOf(record);
  }

  /** Such as Model, Geometry or Material. */
  get type(): string {
    return this.record.name;
  }

  values(name: string): Value[] {
    return this.own.get(name) ?? this.template.get(name) ?? [];
  }

  number(name: string, blank: number): number {
    const value = Number(this.values(name)[0]);
    return Number.isFinite(value) ? value : blank;
  }

  triple(name: string, blank: number): Triple {
    const [x = blank, y = x, z = x] = this.values(name).map(Number);
    return [x, y, z];
  }

  inside(type: string, subtype?: string): FbxObject[] {
    return this.inner
      .map(({ object }) => object)
      .filter((one) => one.type === type && (!subtype || one.subtype === subtype));
  }
}

export interface FbxScene {
  objects: FbxObject[];
  settings: FbxObject;
}

export function connect(root: FbxRecord): FbxScene {
  const templates = new Map(
    childrenOf(childOf(root, "Definitions"), "ObjectType").map((type) => [
      type.values[0],
      propertiesOf(childOf(type, "PropertyTemplate")),
    ]),
  );
  const byId = new Map(
    (childOf(root, "Objects")?.children ?? []).map((record) => [
      record.values[0],
      new FbxObject(record, templates.get(record.name)),
    ]),
  );
  for (const { values } of childrenOf(childOf(root, "Connections"), "C")) {
    const [inner, outer] = [byId.get(values[1]), byId.get(values[2])];
    if (!inner || !outer) continue;
    const property = values[0] === "OP" ? String(values[3]) : undefined;
    outer.inner.push({ object: inner, property });
    inner.outer.push({ object: outer, property });
  }
  const settings = new FbxObject(childOf(root, "GlobalSettings") ?? { name: "", values: [], children: [] });
  return { objects: [...byId.values()], settings };
}
