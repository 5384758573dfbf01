import { Radio } from "lucide-react";
import { Signal, type Stop } from "../../../engine/core/signal.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { valuesOf } from "../../../engine/document/overrides.ts";
import { Draft } from "../../../engine/document/records.ts";
import type { FromGame } from "../../../engine/player/messages.ts";
import type { LiveEdit } from "../../../engine/replay/edits.ts";
import { toGame, usePlay } from "../../state/play.ts";
import { useScene } from "../../state/scene.ts";
import { useSelection } from "../../state/selection.ts";
import { writeValues } from "../inspector/part-edits.ts";
import { type InspectorSource, layerSource } from "../inspector/source.ts";
import { liveRecords } from "./from-game.ts";
import { changedAxes, editsBetween, sharing } from "./live-edits.ts";
import { offerTweaks } from "./TweaksDialog.tsx";
import { Tweaks } from "./tweaks.ts";
import type { Updates } from "./updates.ts";

/** Each is sent ten times a second. */
const MAX_INSPECTED = 500;

/** So that sections do not jump when Play starts. */
function inSceneOrder(id: string, { components = {}, ...rest }: EntityRecord): EntityRecord {
  const known = Object.keys(useScene.getState().scene?.records.get(id)?.components ?? {});
  const names = [...known.filter((name) => name in components), ...Object.keys(components)];
  return { ...rest, components: Object.fromEntries(names.map((name) => [name, components[name]])) };
}

/** Makes the Inspector show and edit the running game. When stopped, it offers to keep what was tweaked. */
export function inspectLive(heard: Signal<[FromGame]>, updates: Updates): Stop {
  let records = new Map<string, EntityRecord>();
  let sending = Promise.resolve();
  const changed = new Signal();
  const tweaks = new Tweaks();
  const sceneId = usePlay.getState().build?.scene;

  const send = (edits: LiveEdit[], draft: Draft<EntityRecord>): void => {
    for (const edit of edits) tweaks.add(edit, records.get(edit.entity)?.name ?? "");
    // Shown at once, so that a drag does not wait for the game's answer.
    records = new Map([...records.keys()].map((id) => [id, draft.get(id) ?? {}]));
    changed.emit();
    sending = sending.then(() => updates.supply(edits)).then(() => toGame.emit({ type: "edit", edits }));
  };

  const source: InspectorSource = {
    banner: (
      <div className="live-banner" role="note">
        <Radio /> Live values from the running game
      </div>
    ),
    record: (id) => records.get(id),
    revision: () => records,
    subscribe: (listener) => changed.on(listener),
    noteOf: (ids, slot) => (ids.some((id) => tweaks.has(id, slot)) ? { isMarked: true } : undefined),
    setField({ part, name, field, values }) {
      const draft = new Draft(records);
      const edits = [...values].map(([entity, value = field.default]): LiveEdit => {
        writeValues(draft, entity, part, {}, { [name]: value });
        const shown = valuesOf(records.get(entity), part)?.[name];
        return { entity, part, name, value: field.kind.startsWith("vec") ? changedAxes(value, shown) : value };
      });
      send(edits, draft);
    },
    edit(_label, edit) {
      const draft = new Draft(records);
      edit(draft);
      const edits = draft.change.flatMap(({ id, before = {}, after = {} }) => editsBetween(id, before, after));
      if (edits.length > 0) send(edits, draft);
    },
  };

  const ask = (): void =>
    toGame.emit({ type: "inspect", ids: useSelection.getState().entities.slice(0, MAX_INSPECTED) });
  const stops = [
    layerSource(() => source),
    useSelection.subscribe(ask),
    heard.on((message) => {
      if (message.type !== "records") return;
      const given = Object.entries(liveRecords.safeParse(JSON.parse(message.json)).data ?? {});
      records = new Map(given.map(([id, record]) => [id, sharing(records.get(id), inSceneOrder(id, record))]));
      changed.emit();
    }),
  ];
  ask();
  return () => {
    for (const stop of stops) stop();
    if (tweaks.all.length > 0) void offerTweaks(tweaks.all, sceneId);
  };
}
