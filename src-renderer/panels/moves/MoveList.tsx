import { Flame, Settings2 } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import type { Move } from "../../../engine/fighting/definition.ts";
import { assetName, useAssets } from "../../state/assets.ts";
import { openFighter } from "../../state/move-editor.ts";
import { selectAssets } from "../../state/selection.ts";
import { CommandButton, IconButton } from "../../ui/IconButton.tsx";
import { ContextMenu } from "../../ui/Menu.tsx";
import { Picker, type PickerItem } from "../../ui/Picker.tsx";
import { MOVE_COMMANDS, newMove, restoreCommands } from "./commands.ts";
import { valueAt } from "./fighter-edits.ts";
import { chooseMove } from "./move-actions.ts";
import type { OpenFighter } from "./open-fighter.ts";

export function fighterChoices(): PickerItem[] {
  return [...useAssets.getState().files.values()]
    .filter(({ kind }) => kind === "fighter")
    .map(({ path }) => ({ key: path, label: assetName(path), detail: path, pick: () => openFighter(path) }));
}

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

function walk(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('[role="option"]')];
  const next = rows[rows.indexOf(event.target as HTMLElement) + step];
  next?.focus();
  next?.click();
}

export function MoveList({ fighter, shown }: { fighter: OpenFighter; shown: Move }): ReactNode {
  const { document, own, definition } = fighter;
  const all = [...definition.moves.values()];
  const rows = (title: string, moves: Move[]): ReactNode => (
    <>
      <div className="move-heading muted">{title}</div>
      {moves.map((move) => (
        <button
          key={move.name}
          type="button"
          role="option"
          className="list-row"
          ref={move === shown ? reveal : undefined}
          aria-label={move.name}
          aria-selected={move === shown}
          tabIndex={move === shown ? 0 : -1}
          data-inherited={!valueAt(own, ["moves", move.name]) || undefined}
          onClick={() => chooseMove(move)}
          onContextMenu={() => chooseMove(move)}
        >
          <span className="ellipsis spacer">{move.name}</span>
          {move.kind === "projectile" ? <Flame className="muted" /> : <code className="muted">{move.input}</code>}
        </button>
      ))}
    </>
  );
  return (
    <div className="move-list">
      <div className="toolbar">
        <Picker items={fighterChoices}>
          <button type="button" className="move-fighter ellipsis spacer" aria-label="Open Fighter">
            {assetName(document.path)}
          </button>
        </Picker>
        <IconButton icon={Settings2} label="Fighter Settings" onClick={() => selectAssets([document.path])} />
        <CommandButton command={newMove} />
      </div>
      <ContextMenu items={() => [[newMove], MOVE_COMMANDS, restoreCommands(fighter)]}>
        <div className="scroll" role="listbox" aria-label="Moves" onKeyDown={walk}>
          {rows(
            "Moves",
            all.filter(({ isState }) => !isState),
          )}
          {all.every(({ isState }) => isState) && <p className="move-none muted">Press + to add one.</p>}
          {rows(
            "States",
            all.filter(({ isState }) => isState),
          )}
        </div>
      </ContextMenu>
    </div>
  );
}
