import type { ReactNode } from "react";
import { Morph } from "../../../engine/animation/skin.ts";
import { field } from "../../../engine/core/field.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { Mesh } from "../../../engine/render/mesh.ts";
import type { MeshLayout } from "../../../engine/render/mesh-format.ts";
import { useAsset } from "../../state/assets.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import type { SectionProps } from "../inspector/section-props.ts";
import { editInspected } from "../inspector/source.ts";

export function MorphSection({ id, record, values }: SectionProps): ReactNode {
  const { weights } = runningValues(Morph.fields, values);
  const mesh = useAsset(runningValues(Mesh.fields, record.components?.mesh).mesh);
  const names = (mesh?.data as MeshLayout | undefined)?.morphs;
  if (!names) return <p className="section-note">This entity's mesh has no morphs.</p>;
  return (
    <FieldRows
      fields={Object.fromEntries(
        names.map((name) => [name, field.number({ label: name, min: 0, max: 1, step: 0.01 })]),
      )}
      values={weights}
      onChange={(name, weight) =>
        editInspected(`Set ${name}`, (draft) => setField(draft, id, Morph, "weights", { ...weights, [name]: weight }))
      }
    />
  );
}
