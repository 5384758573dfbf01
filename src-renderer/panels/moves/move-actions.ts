// Choosing, making and renaming whole moves.

import type { Plain } from "../../../engine/core/values.ts";
import type { Move } from "../../../engine/fighting/definition.ts";
import { lineageOf } from "../../../engine/fighting/fighter-file.ts";
import { MOVE_KINDS } from "../../../engine/fighting/move-fields.ts";
import { catalog, useAssets } from "../../state/assets.ts";
import { openObject } from "../../state/documents.ts";
import { inOneStep } from "../../state/history.ts";
import { notify } from "../../state/messages.ts";
import { inspectMove } from "../../state/move-editor.ts";
import { unusedName } from "../sheet/slicing-edits.ts";
import { followRename, groupAt, hasMove, putMove, renameMove } from "./fighter-edits.ts";
import { editFighter, type OpenFighter, type OpenMove } from "./open-fighter.ts";
import { phasesOf } from "./tracks.ts";
import { useMoveView } from "./view-state.ts";

/** Shows it on its first active frame. */
export function chooseMove(move: Move): void {
  inspectMove({ move: move.name, item: undefined });
  useMoveView.setState({ frame: phasesOf(move).find(({ name }) => name === "active")?.from ?? 1, showsTable: false });
}

export function addMove(
  { document, stored, definition }: OpenFighter,
  label: string,
  wanted: string,
  move: Plain,
): void {
  const taken = [...definition.moves.keys(), ...Object.keys(groupAt(stored, ["moves"]))];
  const name = unusedName(
    wanted,
    taken.map((other) => ({ name: other })),
  );
  editFighter(document, label, ({ own }) => putMove(own, name, move));
  inspectMove({ move: name, item: undefined });
  useMoveView.setState({ showsTable: false });
}

function heirsOf(path: string): string[] {
  const inherits = (other: string): boolean => {
    try {
      return lineageOf(catalog, other).some((entry) => entry.path === path);
    } catch {
      return false;
    }
  };
  const files = [...useAssets.getState().files.values()];
  return files.flatMap((file) =>
    file.kind === "fighter" && file.path !== path && inherits(file.path) ? file.path : [],
  );
}

/** What names the move follows it, in this file and in those that inherit from it. */
export async function rename({ document, stored, base, move }: OpenMove, typed: string): Promise<void> {
  const [from, to] = [move.name, typed.trim()];
  if (!to || to === from) return;
  const heirs = await Promise.all(heirsOf(document.path).map((path) => openObject(path)));
  const files = [stored, base, ...heirs.flatMap(({ records }) => [...records.values()])];
  if (files.some((file) => hasMove(file, to)) || MOVE_KINDS.some((kind) => kind === to)) {
    notify(`"${to}" already names a move, a state or a kind of move.`, "warning");
    return;
  }
  inOneStep("Rename Move", () => {
    editFighter(document, "", (layers) => renameMove(layers, from, to));
    for (const heir of heirs) editFighter(heir, "", ({ own }) => followRename(own, from, to));
  });
  inspectMove({ move: to });
}
