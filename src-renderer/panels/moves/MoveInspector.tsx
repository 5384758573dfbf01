import { Film, Flame, SquareDashed, Swords, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Fields } from "../../../engine/core/field.ts";
import { isPlain, type Plain } from "../../../engine/core/values.ts";
import { checkMoves } from "../../../engine/fighting/check.ts";
import { moveFields } from "../../../engine/fighting/move-fields.ts";
import { assetName } from "../../state/assets.ts";
import { reportFailure } from "../../state/messages.ts";
import { type MoveItem, openFighter, useMoveEditor } from "../../state/move-editor.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { NameLists } from "../../ui/fields/NameEditor.tsx";
import type { RowNote } from "../../ui/fields/Row.tsx";
import { TextInput } from "../../ui/fields/TextInput.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { Section } from "../inspector/Section.tsx";
import { MOVE_COMMANDS } from "./commands.ts";
import { fieldsOf, type Group, groupAt, hasMove, setField, valueAt } from "./fighter-edits.ts";
import { InputReading } from "./InputReading.tsx";
import { changeItem, itemIn, removeItem, storedList } from "./item-edits.ts";
import { clipsByName } from "./look-clips.ts";
import { rename } from "./move-actions.ts";
import { MOVE_NAME_LISTS } from "./name-lists.ts";
import { editFighter, type OpenFighter, type OpenMove, shownMove, useFighter } from "./open-fighter.ts";
import { LISTS, titleOf } from "./tracks.ts";
import { useMoveView } from "./view-state.ts";

const LOOK = ["clip", "spriteClip", "stretch", "look"];
/** What the timeline and the other sections leave. */
const RULES = Object.keys(moveFields).filter((name) => ![...LISTS, ...LOOK, "attack"].includes(name));

interface RowsProps {
  fighter: OpenFighter;
  group: Group;
  /** All of the group's, by default. */
  names?: readonly string[];
  /** By field, what to show after its control. */
  badges?: Readonly<Record<string, ReactNode>>;
}

/** Shows what the file inherits too, and marks what it overrides. */
function InheritingRows({ fighter: { document, own, base, stored }, group, names, badges }: RowsProps): ReactNode {
  const all = Object.entries(fieldsOf(group));
  const fields: Fields = Object.fromEntries(all.filter(([name]) => names?.includes(name) ?? true));
  const set = (name: string, value: unknown, verb = "Set"): void =>
    editFighter(document, `${verb} ${inWords(name)}`, (layers) => setField(layers, group, name, value));
  const inherits = Boolean(own.base) && (group[1] === undefined || hasMove(base, group[1]));
  const noteOf = (name: string): RowNote | undefined => {
    const badge = badges?.[name];
    if (!inherits || name === "base" || valueAt(own, [...group, name]) === undefined)
      return badge ? { badge } : undefined;
    const revert = { title: "Revert to Base", icon: Undo2, run: () => set(name, undefined, "Revert") };
    return { badge, isMarked: true, commands: () => [[revert]] };
  };
  return <FieldRows fields={fields} values={groupAt(stored, group)} onChange={set} noteOf={noteOf} />;
}

function ItemSection({ open: { stored, move }, item }: { open: OpenMove; item: MoveItem }): ReactNode {
  const title = titleOf(move, item);
  const field = moveFields[item.list].item;
  const value = storedList(groupAt(stored, ["moves", move.name]), item.list)[item.index];
  const members = isPlain(value) ? value : {};
  const isGroup = field.kind === "group";
  return (
    <Section title={title} icon={SquareDashed} onRemove={() => removeItem(`Delete ${title}`, item)}>
      <FieldRows
        fields={isGroup ? field.fields : { frame: field }}
        values={isGroup ? members : { frame: value }}
        onChange={(name, wanted) =>
          changeItem(`Set ${inWords(name)}`, item, (old: Plain) => (isGroup ? { ...old, [name]: wanted } : wanted))
        }
      />
    </Section>
  );
}

function faultsOf({ stored, move: { name } }: OpenMove): Map<string, string> {
  const severities = new Map<string, string>();
  const alone = { moves: { [name]: groupAt(stored, ["moves", name]) } };
  checkMoves(alone, stored, (severity, _, message) =>
    severities.set(
      message.replace(`In "${name}": `, "").replace(/^./, (first) => first.toUpperCase()),
      severity,
    ),
  );
  return severities;
}

function MoveName({ open }: { open: OpenMove }): ReactNode {
  const { name, isState } = open.move;
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (useMoveView.getState().unnamed !== name) return;
    useMoveView.setState({ unnamed: undefined });
    input.current?.select();
    input.current?.focus();
  }, [name]);
  return (
    <TextInput
      ref={input}
      aria-label="Move name"
      value={name}
      readOnly={isState}
      onCommit={(typed) => rename(open, typed).catch(reportFailure)}
    />
  );
}

export function MoveInspector(): ReactNode {
  const editor = useMoveEditor();
  const fighter = useFighter(editor.fighter);
  const scroller = useRef<HTMLDivElement>(null);
  const { list, index } = editor.item ?? {};
  // The selected item's section is the first.
  useEffect(() => {
    if (list) scroller.current?.scrollTo({ top: 0 });
  }, [list, index]);
  if (!fighter) return null;
  const move = shownMove(fighter.definition, editor.move);
  const open = { ...fighter, move };
  const item = itemIn(move, editor.item);
  const group: Group = ["moves", move.name];
  return (
    <NameLists value={MOVE_NAME_LISTS}>
      <div className="scroll" ref={scroller} key={`${editor.fighter} ${move.name}`}>
        <div className="inspector-title">
          <Swords className="muted" />
          <MoveName open={open} />
          <span className="muted">{assetName(fighter.document.path)}</span>
        </div>
        {[...faultsOf(open)].map(([fault, severity]) => (
          <p key={fault} className="section-note">
            <span className={severity}>{fault}</span>
          </p>
        ))}
        {item && <ItemSection key={`${item.list} ${item.index}`} open={open} item={item} />}
        <Section title={move.isState ? "State" : "Move"} icon={Swords} menu={() => [MOVE_COMMANDS]}>
          <InheritingRows
            {...{ fighter, group }}
            names={move.isState ? ["frames"] : RULES}
            badges={{ input: move.command && <InputReading command={move.command} /> }}
          />
        </Section>
        <Section title="Look" icon={Film}>
          <InheritingRows {...{ fighter, group }} names={LOOK} />
        </Section>
        {move.boxes.some(({ type }) => type === "hitbox") && (
          <Section title="Attack" icon={Flame}>
            <InheritingRows fighter={fighter} group={["moves", move.name, "attack"]} />
          </Section>
        )}
      </div>
    </NameLists>
  );
}

/** A sprite finds its clips by name. A model's are assets, which each move must refer to. */
function MatchClips({ fighter: { document, definition } }: { fighter: OpenFighter }): ReactNode {
  const found = clipsByName(definition);
  if (found.length === 0) return null;
  const match = (): void =>
    editFighter(document, "Match Clips by Name", ({ own, base }) =>
      found.reduce((edited, [move, clip]) => setField({ own: edited, base }, ["moves", move], "clip", clip), own),
    );
  return (
    <div className="section-actions move-actions">
      <button type="button" className="button" onClick={match}>
        <Film /> Match {found.length} {found.length === 1 ? "Clip" : "Clips"} by Name
      </button>
    </div>
  );
}

/** For the Inspector of a `.fighter` file. */
export function FighterRows({ path }: { path: string }): ReactNode {
  const fighter = useFighter(path);
  return (
    <>
      <div className="section-actions move-actions">
        <button type="button" className="button" onClick={() => openFighter(path)}>
          <Swords /> Edit Moves
        </button>
      </div>
      {fighter && <MatchClips fighter={fighter} />}
      {fighter && <InheritingRows fighter={fighter} group={[]} />}
    </>
  );
}
