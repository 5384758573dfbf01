// The fighter in the move editor, as its panel, its Inspector and its commands all see it.

import { useMemo } from "react";
import { messageOf } from "../../../engine/core/problem.ts";
import { isAssetRef, type Plain } from "../../../engine/core/values.ts";
import { WHOLE } from "../../../engine/document/formats.ts";
import { compileFighter, type FighterDefinition, type Move } from "../../../engine/fighting/definition.ts";
import { flatten, inherit, lineageOf } from "../../../engine/fighting/fighter-file.ts";
import { catalog, useAsset, useAssets } from "../../state/assets.ts";
import { documentAt, useObjectDocument } from "../../state/documents.ts";
import { useMoveEditor } from "../../state/move-editor.ts";
import type { RecordDocument } from "../../state/record-document.ts";
import { type Group, groupAt, type Layers, setField } from "./fighter-edits.ts";

export interface OpenFighter extends Layers {
  document: RecordDocument<Plain>;
  /** `own` over `base`. */
  stored: Plain;
  definition: FighterDefinition;
  /** Why its base is left out. */
  problem?: string;
}

function read(document: RecordDocument<Plain>): OpenFighter {
  const own = document.records.get(WHOLE) as Plain;
  let [base, problem]: [Plain, string?] = [{}];
  try {
    if (isAssetRef(own.base)) {
      base = flatten(
        lineageOf(catalog, document.path)
          .map(({ data }) => data as Plain)
          .slice(1),
      );
    }
  } catch (error) {
    problem = messageOf(error);
  }
  // A base's own base is not this file's.
  const { base: _, ...inherited } = base;
  const stored = inherit(inherited, own);
  return { document, own, base: inherited, stored, definition: compileFighter(stored), problem };
}

/** Renders again when the file or one of its bases changes. */
export function useFighter(pathOrId: string | undefined): OpenFighter | undefined {
  const file = useObjectDocument(useAsset(pathOrId)?.path);
  const revision = useAssets((state) => state.revision);
  return useMemo(() => file && read(file.document), [file?.values, revision]);
}

export function shownMove({ moves }: FighterDefinition, name: string | undefined): Move {
  const all = [...moves.values()];
  return moves.get(name ?? "") ?? all.find(({ isState }) => !isState) ?? all[0];
}

export interface OpenMove extends OpenFighter {
  move: Move;
}

/** As it is now, which a render's copy is not in the middle of a drag. */
export function currentMove(): OpenMove | undefined {
  const { fighter, move } = useMoveEditor.getState();
  const document = documentAt(catalog.find(fighter)?.path);
  const open = document && read(document as RecordDocument<Plain>);
  return open && { ...open, move: shownMove(open.definition, move) };
}

export function editFighter(document: RecordDocument<Plain>, label: string, edit: (layers: Layers) => Plain): void {
  document.edit(label, (draft) => draft.set(WHOLE, edit(read(document))));
}

/** Sets fields of the shown move. `change` is given its stored form, with what it inherits. */
export function editMove(label: string, change: (move: Plain) => Plain): void {
  const open = currentMove();
  if (!open) return;
  const group: Group = ["moves", open.move.name];
  const values = Object.entries(change(groupAt(open.stored, group)));
  editFighter(open.document, label, ({ own, base }) =>
    values.reduce((edited, [name, value]) => setField({ own: edited, base }, group, name, value), own),
  );
}
