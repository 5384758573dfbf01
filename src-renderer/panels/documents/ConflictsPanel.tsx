import "./documents.css";
import { GitMerge } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/shallow";
import { isEqual } from "../../../engine/core/equal.ts";
import { isAssetRef, isColor, isEntityRef, isPlain } from "../../../engine/core/values.ts";
import { type Conflict, pathOf, type Side, sideOf } from "../../../engine/document/conflict.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { assetName, catalog, fileName } from "../../state/assets.ts";
import { withConflicts } from "../../state/conflicts.ts";
import { isEntityDocument, useDocuments } from "../../state/documents.ts";
import type { RecordDocument } from "../../state/record-document.ts";
import { showScene } from "../../state/scene.ts";
import { selectEntities } from "../../state/selection.ts";
import { Empty } from "../../ui/Empty.tsx";
import { inWords } from "../../ui/fields/words.ts";

type Document = RecordDocument<unknown>;

const MAX_LISTED = 200;
const CHOICES = { ours: "Keep Ours", theirs: "Take Theirs" } as const;
const CHOSEN = ["ours", "theirs"] as const;

function nameOf(document: Document, id: string): string {
  return (document.records.get(id) as EntityRecord | undefined)?.name ?? id;
}

function inBrief(document: Document, value: unknown): string {
  if (isAssetRef(value)) return catalog.find(value)?.path ?? value.path ?? value.asset;
  if (isEntityRef(value)) return nameOf(document, value.entity);
  if (Array.isArray(value)) return value.map((item) => inBrief(document, item)).join(", ") || "Empty";
  if (!isPlain(value)) return String(value ?? "None");
  return `{ ${Object.entries(value)
    .map(([name, member]) => `${name}: ${inBrief(document, member)}`)
    .join("; ")} }`;
}

/** What is new in `value`, so that an edited entity shows its edits. */
function changesIn(document: Document, base: unknown, value: unknown, name: string): string[] {
  if (isEqual(base, value)) return [];
  if (!isPlain(value) || isAssetRef(value) || isEntityRef(value)) {
    return [`${inWords(name)}: ${value === undefined ? "default" : inBrief(document, value)}`];
  }
  const old = isPlain(base) ? base : {};
  return Object.keys({ ...old, ...value }).flatMap((key) => changesIn(document, old[key], value[key], key));
}

function Value({ document, conflict, side }: { document: Document; conflict: Conflict; side: Side }): ReactNode {
  const [value, base] = [sideOf(conflict, side), sideOf(conflict, "base")];
  const { field } = conflict;
  const isWhole = field === null || [conflict.ours, conflict.theirs].some((own) => isPlain(own) && !isAssetRef(own));
  if (value === undefined) {
    const removed = base === undefined ? "Not there" : "Deleted";
    return <em className="muted">{isWhole ? removed : field === "parent" ? "Top level" : "Default"}</em>;
  }
  if (field === "parent") return nameOf(document, String(value));
  if (field === null) {
    return side === "base" ? "Present" : changesIn(document, base, value, "").join(" · ").slice(0, 400) || "Kept";
  }
  return (
    <>
      {isColor(value) && <span className="conflict-swatch" style={{ background: value }} />}
      {inBrief(document, value).slice(0, 400)}
    </>
  );
}

function ConflictRow({ document, conflict }: { document: Document; conflict: Conflict }): ReactNode {
  const { entity, field, ours, theirs } = conflict;
  const whole = (field === null ? (ours ?? theirs) : undefined) as EntityRecord | undefined;
  const names = pathOf(conflict)
    .filter((name) => !["components", "scripts", "fields"].includes(name))
    .map((name) => inWords(assetName(catalog.find(name)?.path ?? "") || name));
  const title = [...(entity === null ? [] : [whole?.name ?? nameOf(document, entity)]), ...names].join(" › ");
  const reveal = (): void => {
    if (!isEntityDocument(document)) return;
    showScene(document);
    if (entity !== null && document.records.has(entity)) selectEntities([entity]);
  };
  return (
    <tr>
      <th scope="row">
        <button type="button" onClick={reveal}>
          {title}
        </button>
      </th>
      <td className="muted">
        <Value document={document} conflict={conflict} side="base" />
      </td>
      {CHOSEN.map((side) => (
        <td key={side}>
          <button
            type="button"
            className="conflict-side"
            title={CHOICES[side]}
            onClick={() => document.resolve([conflict], side)}
          >
            <Value document={document} conflict={conflict} side={side} />
          </button>
        </td>
      ))}
    </tr>
  );
}

function ConflictTable({ document }: { document: Document }): ReactNode {
  const conflicts = useDocuments(() => document.conflicts);
  return (
    <table className="conflicts" aria-label={document.path}>
      <thead>
        <tr>
          <th title={document.path}>
            {fileName(document.path)} <span className="muted">· {conflicts.length.toLocaleString()} to resolve</span>
          </th>
          <th className="muted">Before</th>
          {CHOSEN.map((side) => (
            <th key={side}>
              <div className="inline">
                <span className="spacer">{inWords(side)}</span>
                <button type="button" className="button" onClick={() => document.resolve(conflicts, side)}>
                  {CHOICES[side].replace(" ", " All ")}
                </button>
              </div>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {conflicts.slice(0, MAX_LISTED).map((conflict) => (
          <ConflictRow key={JSON.stringify(conflict)} document={document} conflict={conflict} />
        ))}
      </tbody>
    </table>
  );
}

export function ConflictsPanel(): ReactNode {
  const documents = useDocuments(useShallow(({ open }) => withConflicts(open)));
  const [hadAny, setHadAny] = useState(false);
  if (documents.length > 0 && !hadAny) setHadAny(true);
  if (documents.length === 0) {
    const text = hadAny
      ? "No conflicts are left. Save to keep your choices."
      : "When a merge or another program changes what you changed, choose between the two here.";
    return <Empty icon={GitMerge} text={text} />;
  }
  return (
    <div className="scroll">
      {documents.map((document) => (
        <ConflictTable key={document.path} document={document} />
      ))}
      <p className="section-note">Click the value to keep. Until then, the file has ours.</p>
    </div>
  );
}
