import { Copy, Maximize, Play, Plus, StepBack, StepForward, Table2, Trash2, Turtle, Undo2 } from "lucide-react";
import { clamp } from "../../../engine/core/scalar.ts";
import type { Plain } from "../../../engine/core/values.ts";
import type { FighterDefinition, Move } from "../../../engine/fighting/definition.ts";
import type { BoxValues } from "../../../engine/fighting/move-fields.ts";
import { inspectMove } from "../../state/move-editor.ts";
import type { Command, MenuGroups } from "../../ui/command.ts";
import { copyOf, groupAt, hasMove, hiddenMoves, revertMove } from "./fighter-edits.ts";
import { addItem, removeItem, selectedItem, storedList } from "./item-edits.ts";
import { spriteClipsOf } from "./look-clips.ts";
import { addMove, deleteMove } from "./move-actions.ts";
import { currentMove, editFighter, editMove, type OpenFighter, type OpenMove } from "./open-fighter.ts";
import { BOX_TITLES, LISTS, type ListName, lengthOf, retimed, TRACKS, titleOf } from "./tracks.ts";
import { FITTED, goToFrame, useMoveView } from "./view-state.ts";

const NEW_HITBOX_FRAMES = 3;

interface MoveCommand extends Omit<Command, "run" | "enabled"> {
  enabled?(open: OpenMove): unknown;
  run(open: OpenMove): unknown;
}

function moveCommand({ enabled = () => true, run, ...command }: MoveCommand): Command {
  return {
    ...command,
    panels: ["moves"],
    enabled: () => {
      const open = currentMove();
      return Boolean(open && enabled(open));
    },
    run: () => run(currentMove() as OpenMove),
  };
}

const frameIn = (move: Move): number => Math.min(useMoveView.getState().frame, lengthOf(move));

/** A hitbox starts at the playhead. Other boxes, and any of a state or a projectile, last throughout. */
export function newBox(move: Move, type: BoxValues["type"]): Plain {
  if (move.isState || move.kind === "projectile" || type === "colbox") return { type };
  const from = frameIn(move);
  return { type, from, to: Math.min(from + NEW_HITBOX_FRAMES - 1, move.frames) };
}

function toggle(name: "isPlaying" | "isSlow" | "showsTable", command: Omit<Command, "run">): Command {
  return moveCommand({
    ...command,
    checked: () => useMoveView.getState()[name],
    run: () => useMoveView.setState((view) => ({ [name]: !view[name] })),
  });
}

function step(by: number, command: Omit<Command, "run">): Command {
  return moveCommand({ ...command, run: ({ move }) => goToFrame(clamp(frameIn(move) + by, 1, lengthOf(move))) });
}

export const playMove = toggle("isPlaying", { title: "Play Move", icon: Play, shortcut: "Space" });
export const slowMotion = toggle("isSlow", { title: "Quarter Speed", icon: Turtle });
export const frameData = toggle("showsTable", { title: "Frame Data", icon: Table2, shortcut: "T" });
export const previousFrame = step(-1, { title: "Previous Frame", icon: StepBack, shortcut: "," });
export const nextFrame = step(1, { title: "Next Frame", icon: StepForward, shortcut: "." });
export const fitFighter = moveCommand({
  title: "Fit Fighter",
  icon: Maximize,
  shortcut: "F",
  run: () => useMoveView.setState(FITTED),
});

export const newMove = moveCommand({
  title: "New Move",
  icon: Plus,
  run: (open) => addMove(open, "New Move", "move", {}),
});

export const MOVE_COMMANDS: readonly Command[] = [
  moveCommand({
    title: "Duplicate Move",
    icon: Copy,
    run: (open) => addMove(open, "Duplicate Move", open.move.name, copyOf(open, open.move.name, spriteClipsOf(null))),
  }),
  moveCommand({
    title: "Revert Move to Base",
    icon: Undo2,
    enabled: ({ own, base, move }) => hasMove(base, move.name) && move.name in groupAt(own, ["moves"]),
    run: ({ document, move }) => editFighter(document, "Revert Move", ({ own }) => revertMove(own, move.name)),
  }),
  moveCommand({
    title: "Delete Move",
    icon: Trash2,
    enabled: ({ move }) => !move.isState,
    run: deleteMove,
  }),
];

export function restoreCommands(fighter: OpenFighter): Command[] {
  return hiddenMoves(fighter).map((name) => ({
    title: `Restore ${name}`,
    icon: Undo2,
    run() {
      editFighter(fighter.document, "Restore Move", ({ own }) => revertMove(own, name));
      inspectMove({ move: name, item: undefined });
    },
  }));
}

export const deleteItem = moveCommand({
  title: "Delete from Move",
  icon: Trash2,
  shortcut: "Delete",
  alsoOn: ["Backspace"],
  enabled: selectedItem,
  run({ move }) {
    const item = selectedItem();
    if (item) removeItem(`Delete ${titleOf(move, item)}`, item);
  },
});

const duplicateItem = moveCommand({
  title: "Duplicate in Move",
  icon: Copy,
  shortcut: "Mod+D",
  enabled: selectedItem,
  run({ stored, move }) {
    const item = selectedItem();
    if (!item) return;
    const items = storedList(groupAt(stored, ["moves", move.name]), item.list);
    addItem(`Duplicate ${titleOf(move, item)}`, item.list, items[item.index]);
  },
});

const copyBody = moveCommand({
  title: "The Body's Boxes, to Edit Here",
  enabled: ({ move }) => move.bodyBoxes.length > 0,
  run: ({ move }) =>
    editMove("Copy Body Boxes", (stored) => ({
      boxes: [...storedList(stored, "boxes"), ...move.bodyBoxes.map(({ from, to, ...box }) => box)],
      ...(!move.isState && { body: "none" }),
    })),
});

/** A projectile leaves from in front of the chest, and a cancel leads where most do. */
function firstValues(list: ListName, { height }: FighterDefinition): Plain {
  const share = (hundredths: number): number => Math.round((height * hundredths) / 1000) * 10;
  if (list === "projectiles") return { x: share(40), y: share(65) };
  return list === "cancels" ? { into: ["special"] } : {};
}

/** Each adds at the playhead. */
export const ADD_TO_MOVE: MenuGroups = [
  [
    ...Object.entries(BOX_TITLES).map(([type, title]) =>
      moveCommand({
        title,
        run: ({ move }) => addItem(`Add ${title}`, "boxes", newBox(move, type as BoxValues["type"])),
      }),
    ),
    copyBody,
  ],
  LISTS.filter((list) => list !== "boxes").map((list) =>
    moveCommand({
      title: TRACKS[list].title,
      run: ({ move, definition }) =>
        addItem(
          `Add ${TRACKS[list].title}`,
          list,
          retimed(move, list, firstValues(list, definition), { from: frameIn(move), to: lengthOf(move) }),
        ),
    }),
  ),
];

export const MOVES_MENU: MenuGroups = [
  [newMove, ...MOVE_COMMANDS],
  [{ title: "Add to Move", groups: ADD_TO_MOVE }, duplicateItem, deleteItem],
  [playMove, slowMotion, previousFrame, nextFrame],
  [fitFighter, frameData],
];
