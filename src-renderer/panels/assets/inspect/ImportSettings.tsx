import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { isEqual } from "../../../../engine/core/equal.ts";
import type { Fields } from "../../../../engine/core/field.ts";
import type { LibraryFile } from "../../../../src-main/library/types.ts";
import { api } from "../../../state/api.ts";
import { setImportSettings, useImportSettings } from "../../../state/import-settings.ts";
import { reportFailure } from "../../../state/messages.ts";
import { SharedFieldRows } from "../../../ui/fields/FieldRows.tsx";
import { inWords } from "../../../ui/fields/words.ts";
import { Section } from "../../inspector/Section.tsx";

/** The model settings that still mean something in a file that holds only animation. */
const FOR_CLIPS = ["scale", "upAxis"];

/** Edits the settings of files that share an importer, all at once. */
export function ImportSettings({ files, title }: { files: readonly LibraryFile[]; title: string }): ReactNode {
  const [described, setDescribed] = useState<{ path: string; fields?: Fields }>();
  const values = useImportSettings(files);
  const { path } = files[0];
  useEffect(() => {
    api.describeImportSettings({ path }).then((fields) => setDescribed({ path, fields }), reportFailure);
  }, [path]);
  const fields = described?.path === path ? described.fields : undefined;
  if (!fields) return null;
  const set = (name: string, changed: readonly unknown[]): void => {
    const stored = (value: unknown): unknown => (isEqual(value, fields[name].default) ? undefined : value);
    const changes = files.map((file, at) => [file.path, { [name]: stored(changed[at]) }]);
    setImportSettings(`Set ${inWords(name)}`, Object.fromEntries(changes));
  };
  const shown = files.every(({ kind }) => kind === "clip")
    ? Object.fromEntries(Object.entries(fields).filter(([name]) => FOR_CLIPS.includes(name)))
    : fields;
  return (
    <Section title={title} icon={SlidersHorizontal}>
      <SharedFieldRows fields={shown} values={values} onChange={set} />
    </Section>
  );
}
