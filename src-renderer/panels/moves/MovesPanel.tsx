import "./moves.css";
import { Plus, Swords } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { field } from "../../../engine/core/field.ts";
import type { FighterDefinition, Move } from "../../../engine/fighting/definition.ts";
import { measureMove } from "../../../engine/fighting/frame-data.ts";
import { type BoxValues, length } from "../../../engine/fighting/move-fields.ts";
import { useMoveEditor } from "../../state/move-editor.ts";
import { Empty } from "../../ui/Empty.tsx";
import { FieldEditor } from "../../ui/fields/FieldRows.tsx";
import { CommandButton, IconButton } from "../../ui/IconButton.tsx";
import { ToolbarMenu } from "../../ui/Menu.tsx";
import { Picker } from "../../ui/Picker.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";
import {
  ADD_TO_MOVE,
  deleteItem,
  fitFighter,
  frameData,
  nextFrame,
  playMove,
  previousFrame,
  slowMotion,
} from "./commands.ts";
import { FrameDataTable, signed } from "./FrameDataTable.tsx";
import { FrameTimeline } from "./FrameTimeline.tsx";
import { itemIn } from "./item-edits.ts";
import { fighterChoices, MoveList } from "./MoveList.tsx";
import { MovePicture } from "./MovePicture.tsx";
import { shownMove, useFighter } from "./open-fighter.ts";
import { canRehearse, DUMMY_MODES, type Dummy, type Rehearsal, rehearse } from "./rehearsal.ts";
import { BOX_TITLES, lengthOf } from "./tracks.ts";
import { usePlayback } from "./use-playback.ts";
import { useMoveView } from "./view-state.ts";

const DUMMY_MODE = field.enum(DUMMY_MODES);
const DUMMY_DISTANCE = length({ min: 0, max: 20_000 });

interface Props {
  definition: FighterDefinition;
  move: Move;
}

function PictureTools(): ReactNode {
  const pen = useMoveView((view) => view.pen);
  const dummy = useMoveView((view) => view.dummy);
  const setDummy = (name: keyof Dummy) => (value: unknown) =>
    useMoveView.setState({ dummy: { ...dummy, [name]: value } });
  return (
    <>
      {Object.entries(BOX_TITLES).map(([type, title]) => (
        <Tooltip key={type} text={`Drag on the picture to draw a ${type}. Hold Shift to start over another box.`}>
          <button
            type="button"
            className="move-pen"
            data-track={type}
            aria-label={`Draw ${title}`}
            aria-pressed={type === pen}
            onClick={() => useMoveView.setState({ pen: type as BoxValues["type"] })}
          >
            <span>{title}</span>
          </button>
        </Tooltip>
      ))}
      <span className="spacer" />
      <span className="muted">Dummy</span>
      <div className="move-dummy">
        <FieldEditor field={DUMMY_MODE} label="Dummy" value={dummy.mode} onChange={setDummy("mode")} />
        <FieldEditor field={DUMMY_DISTANCE} label="Distance" value={dummy.distance} onChange={setDummy("distance")} />
      </div>
      <CommandButton command={fitFighter} />
    </>
  );
}

function verdictOf({ contact }: Rehearsal): string {
  if (!contact) return "Misses";
  return (contact.result === "hit" ? "Hits" : "Blocked") + (contact.frame ? ` on frame ${contact.frame}` : "");
}

function Workbench({ definition, move }: Props): ReactNode {
  const { dummy, frame } = useMoveView();
  const selected = itemIn(
    move,
    useMoveEditor(({ item }) => item),
  );
  const rehearsal = useMemo(() => rehearse(definition, move, dummy), [definition, move, dummy]);
  const measured = useMemo(() => (canRehearse(move) ? measureMove(definition, move) : undefined), [definition, move]);
  const moment = usePlayback(rehearsal, move);
  const advantages = Object.entries({ hit: measured?.onHit, block: measured?.onBlock }).flatMap(([result, frames]) =>
    typeof frames === "number" ? `${signed(frames)} on ${result}` : [],
  );
  return (
    <>
      <MovePicture {...{ definition, move, moment, selected }}>
        <div className="move-badges">
          {moment.dummy && move.lastActive > 0 && (
            <output aria-label="Against the dummy" data-result={rehearsal.contact?.result}>
              {verdictOf(rehearsal)}
            </output>
          )}
          {moment.isFrozen && <span>Hitstop</span>}
          {move.kind === "projectile"
            ? !move.look && <span>Set its Look in the Inspector, or it flies unseen</span>
            : !definition.look && <span>Set a Look in Fighter Settings to see the pose</span>}
        </div>
      </MovePicture>
      <div className="toolbar move-transport">
        <CommandButton command={previousFrame} />
        <CommandButton command={playMove} />
        <CommandButton command={nextFrame} />
        <CommandButton command={slowMotion} />
        <span className="muted spacer ellipsis">{advantages.join(", ")}</span>
        <ToolbarMenu items={() => ADD_TO_MOVE}>
          <IconButton icon={Plus} label="Add to Move" />
        </ToolbarMenu>
        <CommandButton command={deleteItem} />
      </div>
      <FrameTimeline move={move} frame={Math.min(frame, lengthOf(move))} selected={selected} />
    </>
  );
}

/** The move editor. */
export function MovesPanel(): ReactNode {
  const fighter = useFighter(useMoveEditor((editor) => editor.fighter));
  const name = useMoveEditor(({ move }) => move);
  const showsTable = useMoveView((view) => view.showsTable);
  if (!fighter) {
    return (
      <Empty
        icon={Swords}
        text="Double-click a fighter in Assets to edit its moves, or make one with Create ▸ Fighter."
      >
        <Picker items={fighterChoices}>
          <button type="button" className="button">
            Open Fighter
          </button>
        </Picker>
      </Empty>
    );
  }
  const { definition, problem } = fighter;
  const move = shownMove(definition, name);
  return (
    <div className="moves-panel">
      <MoveList fighter={fighter} shown={move} />
      <div className="moves-main">
        <div className="toolbar">
          {showsTable ? <strong className="spacer">Frame Data</strong> : <PictureTools />}
          <CommandButton command={frameData} />
        </div>
        {problem && <p className="error move-problem">{problem}</p>}
        {showsTable ? <FrameDataTable definition={definition} shown={move} /> : <Workbench {...{ definition, move }} />}
      </div>
    </div>
  );
}
