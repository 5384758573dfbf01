import { List } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import type { StringField } from "../../../engine/core/field.ts";
import { fieldAt, fieldPaths } from "../../../engine/document/field-path.ts";
import { describedParts } from "../../state/component-types.ts";
import { IconButton } from "../IconButton.tsx";
import { componentIcon } from "../icons.ts";
import { Picker, type PickerItem } from "../Picker.tsx";
import { TextInput } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";

export type NameList = (choose: (name: string) => void) => PickerItem[];

/** What a text field may name, by the field's `names`. */
export const NameLists = createContext<Readonly<Partial<Record<string, NameList>>>>({});

const listFieldPaths: NameList = (choose) =>
  fieldPaths(describedParts()).map((path) => ({
    key: path,
    label: path,
    detail: fieldAt(path, describedParts())?.help,
    icon: componentIcon(path.split(".")[0]),
    pick: () => choose(path),
  }));

/** A name is picked from those that exist. It can be typed too, for what no list knows of. */
export function NameEditor({ field, label, value, isMixed, onChange }: EditorProps<StringField>): ReactNode {
  const list = field.namesField ? listFieldPaths : use(NameLists)[field.names ?? ""];
  return (
    <>
      <TextInput aria-label={label} value={value} isMixed={isMixed} onCommit={onChange} />
      {list && (
        <Picker items={() => list(onChange)}>
          <IconButton icon={List} label={`Choose ${label}`} />
        </Picker>
      )}
    </>
  );
}
