import type { ReactNode } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Fields } from "../../../engine/core/field.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { WHOLE } from "../../../engine/document/formats.ts";
import { materialFields } from "../../../engine/render/material-file.ts";
import { useObjectDocument } from "../../state/documents.ts";
import { FieldRows, inWords } from "../../ui/fields/FieldRows.tsx";
import { UniformRows } from "./UniformRows.tsx";

/** Edits a file that is one object of described fields. */
export function ObjectFileRows({ path, fields }: { path: string; fields: Fields }): ReactNode {
  const file = useObjectDocument(path);
  if (!file) return null;
  const set = (name: string, value: unknown): void =>
    file.document.edit(`Set ${inWords(name)}`, (draft) => draft.set(WHOLE, { ...draft.get(WHOLE), [name]: value }));
  return <FieldRows fields={fields} values={file.values} onChange={set} />;
}

export function MaterialFileRows({ path }: { path: string }): ReactNode {
  const file = useObjectDocument(path);
  if (!file) return null;
  const setUniform = (name: string, value: unknown): void =>
    file.document.edit(`Set ${inWords(name)}`, (draft) =>
      draft.update(WHOLE, (material) => {
        material.uniforms = { ...(material.uniforms as Plain), [name]: value };
      }),
    );
  return (
    <>
      <ObjectFileRows path={path} fields={materialFields} />
      <UniformRows
        program={file.values.program as AssetRef}
        values={(file.values.uniforms ?? {}) as Plain}
        onChange={setUniform}
      />
    </>
  );
}
