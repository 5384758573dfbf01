// Which of an entity's values a clip can key.

import type { AssetRef } from "../../../engine/core/assets.ts";
import { type Field, type Fields, field } from "../../../engine/core/field.ts";
import { fits, membersOf, type Plain } from "../../../engine/core/values.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import type { MeshLayout } from "../../../engine/render/mesh-format.ts";
import { DEFAULT_PROGRAM } from "../../../engine/shader/builtin-programs.ts";
import type { LinkedProgram } from "../../../engine/shader/link.ts";
import type { ScriptInfo } from "../../../src-main/library/importers/script.ts";
import { assetName, catalog } from "../../state/assets.ts";
import { componentTypes } from "../../state/component-types.ts";
import { inWords } from "../../ui/fields/words.ts";
import { wholeFieldOf } from "../material/UniformControl.tsx";
import type { Path } from "./paths.ts";

export interface Property {
  /** As a track names it. */
  field: string;
  /** Within the entity's record. */
  path: Path;
  title: string;
  /** The component or script that has it. */
  owner: string;
  /** Its default is what shows while the record has no value. */
  type: Field;
}

const KEYABLE = ["number", "boolean", "color", "vec2", "vec3", "vec4"];

function uniformFields(material: unknown): Fields {
  const entry = catalog.find(material as AssetRef | undefined);
  const file = entry?.kind === "material" ? (entry.data as Plain | undefined) : { program: entry?.id };
  const program = catalog.find((file?.program as AssetRef | undefined) ?? DEFAULT_PROGRAM);
  const uniforms = (program?.data as LinkedProgram | undefined)?.uniforms ?? [];

  return Object.fromEntries(
    uniforms.flatMap((uniform) => {
      const type = wholeFieldOf(uniform);
      if (!type || uniform.hidden) return [];
      const inherited = (file?.uniforms as Plain | undefined)?.[uniform.name];
      return [[uniform.name, fits(type, inherited) ? ({ ...type, default: inherited } as Field) : type]];
    }),
  );
}

function morphFields({ components }: EntityRecord): Fields {
  const mesh = catalog.find(components?.mesh?.mesh as AssetRef | undefined)?.data as MeshLayout | undefined;
  return Object.fromEntries((mesh?.morphs ?? []).map((name) => [name, field.number({ min: 0, max: 1, step: 0.01 })]));
}

export function propertiesOf(record: EntityRecord): Property[] {
  const found: Property[] = [];
  const visit = (fields: Fields, values: Plain, above: Omit<Property, "type">): void => {
    for (const [name, type] of Object.entries(fields)) {
      if (type.hidden) continue;
      const value = (fits(type, values[name]) ? values[name] : type.default) as Plain;
      const title = `${above.title} ${type.label ?? inWords(name)}`.trim();
      const here = { ...above, field: `${above.field}.${name}`, path: [...above.path, name], title };
      const untitled = { ...here, title: above.title };
      if (KEYABLE.includes(type.kind)) found.push({ ...here, type });
      else if (type.kind === "group" || type.kind === "choice") visit(membersOf(type, value), value, here);
      else if (type.kind === "list") {
        const items = Object.keys(value).map((at) => [at, { ...type.item, label: String(Number(at) + 1) }]);
        visit(Object.fromEntries(items), value, here);
      } else if (name === "uniforms") visit(uniformFields(values.material), value, untitled);
      else if (here.field === "morph.weights") visit(morphFields(record), value, untitled);
    }
  };
  for (const [name, values] of Object.entries({ transform: {}, ...record.components })) {
    const fields = componentTypes().find((type) => type.name === name)?.fields ?? {};
    visit(fields, values, { field: name, path: ["components", name], title: "", owner: inWords(name) });
  }
  for (const [at, { id, source, fields = {} }] of (record.scripts ?? []).entries()) {
    const script = catalog.find(source);
    if (!script) continue;
    const owner = inWords(assetName(script.path));
    const above = { field: `scripts.${id ?? script.id}`, path: ["scripts", String(at), "fields"], title: "", owner };
    visit((script.data as ScriptInfo | undefined)?.fields ?? {}, fields, above);
  }
  const type = field.boolean({ default: true });
  return [...found, { field: "enabled", path: ["enabled"], title: "Enabled", owner: "Entity", type }];
}
