import type { ReactNode } from "react";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import { WHOLE } from "../../../engine/document/formats.ts";
import { materialFields } from "../../../engine/render/material-file.ts";
import { useObjectDocument } from "../../state/documents.ts";
import { Row } from "../../ui/fields/Row.tsx";
import { ObjectFileRows } from "../inspector/ObjectFileRows.tsx";
import { UniformRows } from "./UniformRows.tsx";

const { program: programField, ...drawingFields } = materialFields;

/** The controls of a `.material` file's uniforms. */
export function MaterialUniformRows({ path }: { path: string }): ReactNode {
  const file = useObjectDocument(path);
  if (!file) return null;
  const { program, uniforms } = runningValues(materialFields, file.values);
  const set = (values: Plain, label: string): void =>
    file.document.edit(label, (draft) => draft.set(WHOLE, { ...draft.get(WHOLE), uniforms: values }));
  return <UniformRows program={program} values={uniforms} onChange={set} />;
}

/** Edits a `.material` file. Values stay when the program changes, so its textures do too. */
export function MaterialRows({ path }: { path: string }): ReactNode {
  return (
    <>
      <ObjectFileRows path={path} fields={{ program: programField }} />
      <MaterialUniformRows path={path} />
      <div className="uniform-group">
        <Row title="Drawing">
          <ObjectFileRows path={path} fields={drawingFields} />
        </Row>
      </div>
    </>
  );
}
