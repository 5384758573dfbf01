// Turns edits of the scene into keys, wherever they are made: in the Inspector, or with a handle in the Scene view.

import type { KeyValue } from "../../../engine/animation/clip-file.ts";
import type { Entity } from "../../../engine/core/entity.ts";
import { isEqual } from "../../../engine/core/equal.ts";
import { ownerOf } from "../../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { Draft, type RecordChange } from "../../../engine/document/records.ts";
import { inOneStep, isInGesture } from "../../state/history.ts";
import { notify } from "../../state/messages.ts";
import { shownRecords } from "../../state/scene-actions.ts";
import { findTrack, setKey, snapTime } from "./clip-edits.ts";
import { valueIn, withValue } from "./paths.ts";
import { type Property, propertiesOf } from "./properties.ts";
import { editClip, seek, useTimeline } from "./state.ts";
import { storedValue, type Take } from "./take.ts";

export interface Keying {
  entity: Entity;
  property: Property;
  /** What shows now, if missing. */
  value?: KeyValue;
}

type SceneEdit = (draft: Draft<EntityRecord>) => void;

/** Sets keys at the playhead. A new track that is given a new value starts from the scene's. */
export function keyProperties(take: Take, keyings: readonly Keying[]): void {
  const time = snapTime(useTimeline.getState().time);
  seek(time);
  editClip(`Key ${keyings.length === 1 ? keyings[0].property.title : "Fields"}`, (clip) =>
    keyings.flatMap(({ entity, property, value }) => {
      const { field, type } = property;
      const target = take.trackFor(entity.id, field)?.track.target ?? take.targetOf(entity);
      if (target === undefined) {
        notify(`A clip finds entities by name. Give "${entity.name}" a name that its siblings do not have.`, "warning");
        return [];
      }
      const name = { target, field };
      const ease = type.kind === "boolean" ? "linear" : "integer" in type && type.integer ? "hold" : undefined;
      const shown = storedValue(shownRecords.get(entity.id), property);
      if (value !== undefined && !findTrack(clip, name)) setKey(clip, name, 0, shown, ease);
      return setKey(clip, name, time, value ?? shown, ease);
    }),
  );
}

/** An edit may write a whole list or table, with previewed values in it. Those get the scene's own back. */
function keepOutOfScene(draft: Draft<EntityRecord>, trial: Draft<EntityRecord>, take: Take, kept: Keying[]): void {
  for (const { entity, property } of kept) {
    const { id } = entity;
    const owner = ownerOf(draft, id);
    const path = owner === id ? property.path : ["overrides", id.slice(owner.length + 1), ...property.path];
    const [record, own] = [draft.get(owner), valueIn(take.scene.document.records.get(owner), path)];
    const written = valueIn(record, path);
    if (record && !isEqual(written, own) && isEqual(written, valueIn(trial.get(id), property.path))) {
      const bare = withValue(record, path, own);
      // An empty component is still a component.
      const components = Object.keys(record.components ?? {}).map((name) => [name, bare.components?.[name] ?? {}]);
      draft.set(owner, components.length > 0 ? { ...bare, components: Object.fromEntries(components) } : bare);
    }
  }
}

/** Whether an edit removes or moves items of a list that has previewed values, which could then not be found again. */
function shiftsKeyedItems(take: Take, trial: Draft<EntityRecord>): boolean {
  return take.tracks.some(({ entity, property }) => {
    if (!entity || property?.path[0] !== "components") return false;
    return property.path.some((_, depth) => {
      const [before, after] = [shownRecords, trial].map((records) =>
        valueIn(records.get(entity.id), property.path.slice(0, depth)),
      );
      if (!Array.isArray(before) || !Array.isArray(after)) return false;
      return after.length < before.length || before.filter((item, at) => !isEqual(item, after[at])).length > 1;
    });
  });
}

/** The keys that a change asks for, and whether they are all that there is to it. */
function keyingsIn(take: Take, { id, before, after }: RecordChange<EntityRecord>): [Keying[], boolean] {
  const entity = take.member(id);
  if (!entity || !before || !after) return [[], false];
  const isRecording = useTimeline.getState().mode === "record";
  const oldPaths = new Map(propertiesOf(before).map(({ field, path }) => [field, path]));
  const keyed = propertiesOf(after).filter(({ field, path }) => {
    const oldPath = oldPaths.get(field);
    return (
      oldPath && (isRecording || take.trackFor(id, field)) && !isEqual(valueIn(before, oldPath), valueIn(after, path))
    );
  });
  const restOf = (record: EntityRecord): EntityRecord =>
    keyed.reduce((rest, { path }) => withValue(rest, path, undefined), record);
  const keyings = keyed.map((property) => ({ entity, property, value: storedValue(after, property) }));
  return [keyings, isEqual(restOf(before), restOf(after))];
}

/** Tries an edit on what is shown. What it changes in keyed fields becomes keys, and the rest goes to the scene. */
export function editWhilePreviewing(take: Take, label: string, edit: SceneEdit): void {
  const trial = new Draft(shownRecords);
  edit(trial);
  if (shiftsKeyedItems(take, trial)) {
    notify("That list has keyed values. End the timeline's preview to remove or move its items.", "warning");
    return;
  }
  const found = trial.change.map((change) => keyingsIn(take, change));
  const keyings = found.flatMap(([some]) => some);
  const isAllKeyed = found.every(([, isAll]) => isAll);
  const tracked = take.tracks.flatMap(({ entity, property }) => (entity && property ? { entity, property } : []));
  const run = (): void => {
    if (!isAllKeyed || keyings.length === 0) {
      take.scene.document.edit(label, (draft) => {
        edit(draft);
        keepOutOfScene(draft, trial, take, [...tracked, ...keyings]);
      });
    }
    if (keyings.length > 0) keyProperties(take, keyings);
  };
  if (isInGesture() || isAllKeyed || keyings.length === 0) run();
  else inOneStep(label, run);
}
