import { ClipboardPaste, Copy, RotateCcw } from "lucide-react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Fields } from "../../../engine/core/field.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { type Part, valuesOf } from "../../../engine/document/overrides.ts";
import { catalog } from "../../state/assets.ts";
import type { MenuGroups } from "../../ui/command.ts";
import { replaceValues } from "./part-edits.ts";
import { editEach, type Subjects } from "./source.ts";

export interface PartInfo {
  title: string;
  part: Part;
  /** Undefined while the component or script is missing. */
  fields: Fields | undefined;
  script?: AssetRef;
}

let copied: (PartInfo & { values: Plain }) | undefined;

export function copiedPart(): typeof copied {
  return copied;
}

export function partCommands(subjects: Subjects, info: PartInfo): MenuGroups {
  const { title, part, fields = {}, script } = info;
  const replace = (label: string, values: Plain = {}): void =>
    editEach(subjects, label, (draft, id, record) => replaceValues(draft, id, record, part, fields, values));
  const isSameKind = (): boolean =>
    script ? catalog.find(script) === catalog.find(copied?.script) : part.component === copied?.part.component;
  return [
    ...(subjects.source.noteOf(subjects.ids, { part })?.commands?.() ?? []),
    [
      { title: "Reset", icon: RotateCcw, enabled: () => Boolean(info.fields), run: () => replace(`Reset ${title}`) },
      {
        title: "Copy",
        icon: Copy,
        run: () => {
          copied = { ...info, values: valuesOf(subjects.records[0], part) ?? {} };
        },
      },
      {
        title: "Paste Values",
        icon: ClipboardPaste,
        enabled: () => Boolean(copied && info.fields) && isSameKind(),
        run: () => replace(`Paste ${title}`, copied?.values),
      },
    ],
  ];
}
