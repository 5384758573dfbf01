// Where the Inspector reads entities and where its edits go. By default that is the open scene.

import type { ReactNode } from "react";
import { create } from "zustand";
import type { Field } from "../../../engine/core/field.ts";
import type { Stop } from "../../../engine/core/signal.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { overrideOf, type Part, pieceOf, type Slot } from "../../../engine/document/overrides.ts";
import type { Draft } from "../../../engine/document/records.ts";
import { useScene } from "../../state/scene.ts";
import { editScene } from "../../state/scene-actions.ts";
import type { RowNote } from "../../ui/fields/Row.tsx";
import { setValue } from "./part-edits.ts";
import { overrideCommands } from "./prefab/commands.ts";

export interface FieldEdit {
  label: string;
  part: Part;
  name: string;
  field: Field;
  /** The new stored value, by entity id. */
  values: ReadonlyMap<string, unknown>;
}

export interface InspectorSource {
  /** Shown above the sections, to say whose values these are. */
  banner?: ReactNode;
  /** With prefabs expanded. Whatever in it has not changed must be the same object as before. */
  record(id: string): EntityRecord | undefined;
  /** Changes whenever a record may have. */
  revision(): unknown;
  subscribe(listener: () => void): Stop;
  setField(edit: FieldEdit): void;
  /** Any other edit: renaming, and adding, removing or pasting a component. */
  edit(label: string, edit: (draft: Draft<EntityRecord>) => void): void;
  /** Marks and commands for a field, a part or a member of these entities. */
  noteOf(ids: readonly string[], slot: Slot): RowNote | undefined;
}

const sceneSource: InspectorSource = {
  record: (id) => useScene.getState().scene?.records.get(id),
  revision: () => useScene.getState(),
  subscribe: (listener) => useScene.subscribe(listener),
  edit: (label, edit) => editScene(label, edit),

  setField({ label, values, ...target }) {
    editScene(label, (draft) => {
      for (const [id, value] of values) setValue(draft, id, sceneSource.record(id), target, value);
    });
  },

  noteOf(ids, slot) {
    const records = useScene.getState().scene?.document.records;
    const overridden = ids.filter((id) => records && pieceOf(overrideOf(records, id), slot));
    if (overridden.length === 0) return undefined;
    return { isMarked: true, commands: () => [overrideCommands(() => overridden.map((id) => ({ ...slot, id })))] };
  },
};

type Layer = (below: InspectorSource) => InspectorSource;

let layers: readonly Layer[] = [];

export const useSource = create<{ source: InspectorSource }>(() => ({ source: sceneSource }));

function setLayers(wanted: readonly Layer[]): void {
  layers = wanted;
  useSource.setState({ source: layers.reduce((below, layer) => layer(below), sceneSource) });
}

/** Puts a source over the present one until stopped. It may pass on whatever it does not handle. */
export function layerSource(layer: Layer): Stop {
  setLayers([...layers, layer]);
  return () => setLayers(layers.filter((other) => other !== layer));
}

/** For a section's own controls: edits the scene, or during Play the running game. */
export function editInspected(label: string, edit: (draft: Draft<EntityRecord>) => void): void {
  useSource.getState().source.edit(label, edit);
}

/** The entities being inspected. Every section gets one. */
export interface Subjects {
  source: InspectorSource;
  ids: readonly string[];
  records: readonly EntityRecord[];
}

export function editEach(
  { source, ids, records }: Subjects,
  label: string,
  edit: (draft: Draft<EntityRecord>, id: string, record: EntityRecord) => void,
): void {
  source.edit(label, (draft) => {
    for (const [at, id] of ids.entries()) edit(draft, id, records[at]);
  });
}
