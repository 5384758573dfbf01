// A property is described once. A field is plain JSON, so it can be read from a script's source, sent to the editor,
// and turned into a type, a default, a check, an Inspector row and a line of reference.

import type { AssetKind, AssetRef } from "./assets.ts";
import type { Entity } from "./entity.ts";
import type { Pair, Quad, Triple, Vec2, Vec3 } from "./vector.ts";

export interface EntityRef {
  readonly entity: string;
}

interface Common<Kind extends string, Stored> {
  kind: Kind;
  /** As files store it. */
  default: Stored;
  /** The Inspector's label. By default, the name in words. */
  label?: string;
  help?: string;
  hidden?: boolean;
  /** Shows the field only while each named sibling has one of the listed values. */
  when?: Readonly<Record<string, readonly unknown[]>>;
}

export interface Range {
  min?: number;
  max?: number;
  step?: number;
  unit?: string;
  integer?: boolean;
}

export interface GradientStop {
  at: number;
  color: string;
}

export interface CurveKey {
  at: number;
  value: number;
  /** How the curve goes on to the next key. By default, in a straight line. */
  ease?: "linear" | "smooth" | "step";
}

export type NumberField = Common<"number", number> & Range;
export type BooleanField = Common<"boolean", boolean>;
export type StringField = Common<"string", string> & {
  /** With "shift", Enter ends the typing as it does elsewhere, and Shift+Enter starts a line. */
  multiline?: boolean | "shift";
  /** The sort of thing that it names, such as "move". An editor that knows that sort offers a list. */
  names?: string;
  /** It holds the path of an entity's field, such as "light.color". */
  namesField?: boolean;
};
export type EnumField<Option extends string = string> = Common<"enum", Option> & { options: readonly Option[] };
/** `#rrggbb`, or `#rrggbbaa` with `alpha`, in sRGB. */
export type ColorField = Common<"color", string> & { alpha?: boolean };
/** `axes` names its two numbers, if they are not X and Y. */
export type Vec2Field = Common<"vec2", Pair> & Range & { axes?: readonly string[] };
export type Vec3Field = Common<"vec3", Triple> & Range;
export type Vec4Field = Common<"vec4", Quad> & Range;
export type GradientField = Common<"gradient", readonly GradientStop[]>;
export type CurveField = Common<"curve", readonly CurveKey[]> & Range;
export type AssetField = Common<"asset", AssetRef | null> & { accepts: readonly AssetKind[] };
export type EntityField = Common<"entity", EntityRef | null> & {
  /** What leaving it empty means. A reference to an entity that is gone then gives `undefined`, not null. */
  empty?: string;
};
/** Free JSON, for values whose shape something else describes, such as uniforms. It has no row of its own. */
export type DataField<Data = unknown> = Common<"data", Data> & {
  /** The sibling that names the field whose value this is. It then has that field's row and check. */
  like?: string;
};
export interface ListField<Item extends Field = Field> extends Common<"list", readonly unknown[]> {
  item: Item;
}
export interface GroupField<Members extends Fields = Fields> extends Common<"group", Record<string, unknown>> {
  fields: Members;
}
/** One of several groups, stored as its members beside `"type": NAME`. */
export interface ChoiceField<Groups extends FieldGroups = FieldGroups> extends Common<"choice", { type: string }> {
  groups: Groups;
}

export type Field =
  | NumberField
  | BooleanField
  | StringField
  | EnumField
  | ColorField
  | Vec2Field
  | Vec3Field
  | Vec4Field
  | GradientField
  | CurveField
  | AssetField
  | EntityField
  | DataField
  | ListField
  | GroupField
  | ChoiceField;

export interface FieldGroups {
  readonly [type: string]: Fields;
}

export interface Fields {
  readonly [name: string]: Field;
}

/** What a running game holds for a field. */
export type Value<F extends Field> = F extends { kind: "vec2" }
  ? Vec2
  : F extends { kind: "vec3" }
    ? Vec3
    : F extends { kind: "entity" }
      ? Entity | null
      : F extends { kind: "list"; item: infer Item extends Field }
        ? Value<Item>[]
        : F extends { kind: "group"; fields: infer Members extends Fields }
          ? Values<Members>
          : F extends { kind: "choice"; groups: infer Groups extends FieldGroups }
            ? { [Type in keyof Groups]: { type: Type } & Values<Groups[Type]> }[keyof Groups]
            : F["default"];

export type Values<F extends Fields> = { -readonly [Name in keyof F]: Value<F[Name]> };

/** What code may give for a field: the stored form or the running one, with defaults left out. */
export type Given<F extends Field> = F extends { kind: "list"; item: infer Item extends Field }
  ? readonly Given<Item>[]
  : F extends { kind: "group"; fields: infer Members extends Fields }
    ? Givens<Members>
    : F extends { kind: "choice"; groups: infer Groups extends FieldGroups }
      ? { [Type in keyof Groups]: { readonly type: Type } & Givens<Groups[Type]> }[keyof Groups]
      : Value<F> | F["default"] | (F extends { kind: "asset" } ? string : never);

export type Givens<F extends Fields> = { readonly [Name in keyof F]?: Given<F[Name]> };

type Options<F extends Field> = Partial<Omit<F, "kind">>;

export const field = {
  number: (options?: Options<NumberField>): NumberField => ({ kind: "number", default: 0, ...options }),
  boolean: (options?: Options<BooleanField>): BooleanField => ({ kind: "boolean", default: false, ...options }),
  string: (options?: Options<StringField>): StringField => ({ kind: "string", default: "", ...options }),
  color: (options?: Options<ColorField>): ColorField => ({ kind: "color", default: "#ffffff", ...options }),
  vec2: (options?: Options<Vec2Field>): Vec2Field => ({ kind: "vec2", default: [0, 0], ...options }),
  vec3: (options?: Options<Vec3Field>): Vec3Field => ({ kind: "vec3", default: [0, 0, 0], ...options }),
  vec4: (options?: Options<Vec4Field>): Vec4Field => ({ kind: "vec4", default: [0, 0, 0, 0], ...options }),
  entity: (options?: Options<EntityField>): EntityField => ({ kind: "entity", default: null, ...options }),
  gradient: (options?: Options<GradientField>): GradientField => ({
    kind: "gradient",
    default: [{ at: 0, color: "#ffffff" }],
    ...options,
  }),
  curve: (options?: Options<CurveField>): CurveField => ({ kind: "curve", default: [{ at: 0, value: 1 }], ...options }),
  enum: <const Option extends string>(
    choices: readonly Option[],
    options?: Options<EnumField<NoInfer<Option>>>,
  ): EnumField<Option> => ({ kind: "enum", options: choices, default: choices[0], ...options }),
  asset: (accepts: AssetKind | readonly AssetKind[], options?: Options<AssetField>): AssetField => ({
    kind: "asset",
    accepts: [accepts].flat(),
    default: null,
    ...options,
  }),
  list: <Item extends Field>(item: Item, options?: Options<ListField<NoInfer<Item>>>): ListField<Item> => ({
    kind: "list",
    item,
    default: [],
    ...options,
  }),
  group: <Members extends Fields>(
    fields: Members,
    options?: Options<GroupField<NoInfer<Members>>>,
  ): GroupField<Members> => ({ kind: "group", fields, default: {}, ...options }),
  choice: <Groups extends FieldGroups>(
    groups: Groups,
    options?: Options<ChoiceField<NoInfer<Groups>>>,
  ): ChoiceField<Groups> => ({ kind: "choice", groups, default: { type: Object.keys(groups)[0] }, ...options }),
  data: <Data>(options: Options<DataField<Data>> & { default: Data }): DataField<Data> => ({
    kind: "data",
    ...options,
  }),
};
