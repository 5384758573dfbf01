import { Code, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { Plain } from "../../../engine/core/values.ts";
import { runningValues } from "../../../engine/core/values.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { materialFields } from "../../../engine/render/material-file.ts";
import { Material } from "../../../engine/render/mesh.ts";
import { catalog, fileName, useAsset } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";
import { editScene } from "../../state/scene-actions.ts";
import { inWords } from "../../ui/fields/FieldRows.tsx";
import { createShader } from "./new-assets.ts";
import { MaterialFileRows } from "./ObjectFileRows.tsx";
import type { SectionProps } from "./section-props.ts";
import { UniformRows } from "./UniformRows.tsx";

/** Edits the material in place. One that is not a file of its own, such as a model's, is overridden per entity. */
export function MaterialSection({ id, record, values }: SectionProps): ReactNode {
  const { material: ref, uniforms: overrides } = runningValues(Material.fields, values);
  const material = useAsset(ref);
  const { program, uniforms } = runningValues(materialFields, material?.data as Plain);
  const code = useAsset(program)
    ?.uses.map((used) => catalog.find(used))
    .findLast((used) => used?.kind === "shader");
  const set = (label: string, name: string, value: unknown): void =>
    editScene(label, (draft) => setField(draft, id, Material, name, value));
  const isOwnFile = material?.path.endsWith(".material");
  return (
    <>
      <div className="subheading">{material && isOwnFile ? fileName(material.path) : "This entity only"}</div>
      {material && isOwnFile ? (
        <MaterialFileRows path={material.path} />
      ) : (
        <UniformRows
          program={program}
          values={{ ...uniforms, ...overrides }}
          onChange={(name, value) => set(`Set ${inWords(name)}`, "uniforms", { ...overrides, [name]: value })}
        />
      )}
      <div className="section-actions">
        {code && (
          <button type="button" className="button" onClick={() => openCode(code.path)}>
            <Code /> Edit Shader
          </button>
        )}
        <button
          type="button"
          className="button"
          onClick={async () => set("New Shader", "material", await createShader(record.name ?? ""))}
        >
          <Sparkles /> New Shader
        </button>
      </div>
    </>
  );
}
