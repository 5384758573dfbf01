import { ListTree } from "lucide-react";
import type { ReactNode } from "react";
import type { StringField } from "../../../engine/core/field.ts";
import { fieldAt, fieldPaths } from "../../../engine/document/field-path.ts";
import { describedParts } from "../../state/component-types.ts";
import { IconButton } from "../IconButton.tsx";
import { componentIcon } from "../icons.ts";
import { Picker, type PickerItem } from "../Picker.tsx";
import { TextInput } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";

/** A path such as "light.color". It can be typed too, for items of lists and for uniforms. */
export function FieldPathEditor({ label, value, isMixed, onChange }: EditorProps<StringField>): ReactNode {
  const items = (): PickerItem[] =>
    fieldPaths(describedParts()).map((path) => ({
      key: path,
      label: path,
      detail: fieldAt(path, describedParts())?.help,
      icon: componentIcon(path.split(".")[0]),
      pick: () => onChange(path),
    }));
  return (
    <>
      <TextInput aria-label={label} value={value} isMixed={isMixed} onCommit={onChange} />
      <Picker items={items}>
        <IconButton icon={ListTree} label={`Choose ${label}`} />
      </Picker>
    </>
  );
}
