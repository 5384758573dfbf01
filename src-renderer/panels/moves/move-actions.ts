// Choosing, making and renaming whole moves.

import type { Plain } from "../../../engine/core/values.ts";
import type { Move } from "../../../engine/fighting/definition.ts";
import { lineageOf } from "../../../engine/fighting/fighter-file.ts";
import { MOVE_KINDS } from "../../../engine/fighting/move-fields.ts";
import { catalog, useAssets } from "../../state/assets.ts";
import { openObject } from "../../state/documents.ts";
import { inOneStep } from "../../state/history.ts";
import { notify } from "../../state/messages.ts";
import { inspectMove, useMoveEditor } from "../../state/move-editor.ts";
import { unusedName } from "../sheet/slicing-edits.ts";
import { followRename, groupAt, hasMove, putMove, removeMove, renameMove } from "./fighter-edits.ts";
import { spriteClipsOf } from "./look-clips.ts";
import { currentMove, editFighter, type OpenFighter, type OpenMove } from "./open-fighter.ts";
import { phasesOf } from "./tracks.ts";
import { useMoveView } from "./view-state.ts";

/** Shows it on its first active frame. */
export function chooseMove(move: Move): void {
  inspectMove({ move: move.name, item: undefined });
  useMoveView.setState({ frame: phasesOf(move).find(({ name }) => name === "active")?.from ?? 1, showsTable: false });
}

function freeName({ stored, definition }: OpenFighter, wanted: string): string {
  const taken = [...definition.moves.keys(), ...Object.keys(groupAt(stored, ["moves"]))];
  return unusedName(
    wanted,
    taken.map((name) => ({ name })),
  );
}

/** Shows it, ready for its name to be typed. */
export function addMove(open: OpenFighter, label: string, wanted: string, move: Plain): void {
  const name = freeName(open, wanted);
  editFighter(open.document, label, ({ own }) => putMove(own, name, move));
  useMoveView.setState({ showsTable: false, frame: 1, unnamed: name });
  inspectMove({ move: name, item: undefined });
}

/** Makes one that already flies and hits, and has `fire` name it in the shown move. */
export function addProjectile(open: OpenFighter, fire: (name: string) => void): void {
  const box = { type: "hitbox", minX: -200, maxX: 200, minY: -200, maxY: 200 };
  inOneStep("New Projectile", () => {
    fire(freeName(open, "shot"));
    addMove(open, "", "shot", { kind: "projectile", frames: 180, velocity: [{ x: 80 }], boxes: [box] });
  });
}

/** Goes on to the move that takes its place in the list. */
export function deleteMove({ document, definition, move }: OpenMove): void {
  const all = [...definition.moves.values()];
  const at = all.indexOf(move);
  editFighter(document, "Delete Move", (layers) => removeMove(layers, move.name));
  chooseMove(all[at + 1] ?? (all[at - 1].isState ? all[0] : all[at - 1]));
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
  // Leaving the name box is what renames, so the user may be at another move or entity by now.
  const shown = currentMove();
  inOneStep("Rename Move", () => {
    editFighter(document, "", (layers) => renameMove(layers, from, to, spriteClipsOf(null)));
    for (const heir of heirs) editFighter(heir, "", ({ own }) => followRename(own, from, to));
  });
  if (shown?.document === document && shown.move.name === from) useMoveEditor.setState({ move: to });
}
