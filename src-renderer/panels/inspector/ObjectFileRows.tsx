import type { ReactNode } from "react";
import type { Fields } from "../../../engine/core/field.ts";
import { WHOLE } from "../../../engine/document/formats.ts";
import { useObjectDocument } from "../../state/documents.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { inWords } from "../../ui/fields/words.ts";

/** Edits a file that is one object of described fields. */
export function ObjectFileRows({ path, fields }: { path: string; fields: Fields }): ReactNode {
  const file = useObjectDocument(path);
  if (!file) return null;
  const set = (name: string, value: unknown): void =>
    file.document.edit(`Set ${inWords(name)}`, (draft) => draft.set(WHOLE, { ...draft.get(WHOLE), [name]: value }));
  return <FieldRows fields={fields} values={file.values} onChange={set} />;
}
