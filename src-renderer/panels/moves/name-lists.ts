// What the text fields of a move may name.

import { Film, Flame, Plus, Swords, Tag } from "lucide-react";
import type { Move } from "../../../engine/fighting/definition.ts";
import { MOVE_KINDS } from "../../../engine/fighting/move-fields.ts";
import type { NameList } from "../../ui/fields/NameEditor.tsx";
import { spriteClipsOf } from "./look-clips.ts";
import { addProjectile } from "./move-actions.ts";
import { currentMove, type OpenMove } from "./open-fighter.ts";

const open = (): OpenMove => currentMove() as OpenMove;

function listMoves(isWanted: (move: Move) => boolean): NameList {
  return (choose) =>
    [...open().definition.moves.values()].filter(isWanted).map(({ name, input, kind }) => ({
      key: name,
      label: name,
      detail: input,
      icon: kind === "projectile" ? Flame : Swords,
      pick: () => choose(name),
    }));
}

const performed = listMoves(({ isState, kind }) => !isState && kind !== "projectile");
const fired = listMoves(({ kind }) => kind === "projectile");

export const MOVE_NAME_LISTS: Readonly<Record<string, NameList>> = {
  move: performed,
  "move or kind": (choose) => [
    ...MOVE_KINDS.filter((kind) => kind !== "projectile").map((kind) => ({
      key: `kind ${kind}`,
      label: kind,
      detail: "Any move of this kind",
      icon: Tag,
      pick: () => choose(kind),
    })),
    ...performed(choose),
  ],
  projectile: (choose) => [
    ...fired(choose),
    { key: "new projectile", label: "New Projectile", icon: Plus, pick: () => addProjectile(open(), choose) },
  ],
  "sprite clip": (choose) => {
    const { move, definition } = open();
    return spriteClipsOf(move.kind === "projectile" ? move.look : definition.look).map((name) => ({
      key: name,
      label: name,
      icon: Film,
      pick: () => choose(name),
    }));
  },
};
