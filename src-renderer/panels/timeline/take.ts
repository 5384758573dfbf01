import {
  type ClipFile,
  clipFileFields,
  compileClip,
  compileTrack,
  type KeyValue,
} from "../../../engine/animation/clip-file.ts";
import { type Clip, makeClip } from "../../../engine/animation/clip-format.ts";
import { findTargets } from "../../../engine/animation/targets.ts";
import type { Entity } from "../../../engine/core/entity.ts";
import { messageOf } from "../../../engine/core/problem.ts";
import { fits, type Plain, runningValues } from "../../../engine/core/values.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { WHOLE } from "../../../engine/document/formats.ts";
import type { RecordDocument } from "../../state/record-document.ts";
import type { OpenScene } from "../../state/scene.ts";
import { type KeyedTrack, valueAt } from "./clip-edits.ts";
import { valueIn, withValue } from "./paths.ts";
import { type Property, propertiesOf } from "./properties.ts";

/** A track, with what it drives in this scene. */
export interface BoundTrack {
  track: KeyedTrack;
  entity: Entity | undefined;
  property: Property | undefined;
  /** Why its keys cannot be played. */
  fault: string | undefined;
}

function faultOf(track: KeyedTrack): string | undefined {
  try {
    return track.keys.length === 0 ? "It has no keys." : void compileTrack(track);
  } catch (error) {
    return messageOf(error);
  }
}

export function storedValue(record: EntityRecord | undefined, { path, type }: Property): KeyValue {
  const value = valueIn(record, path);
  return (fits(type, value) ? value : type.default) as KeyValue;
}

/** One version of a clip file, on one entity of one version of a scene. */
export class Take {
  readonly stored: Plain;
  readonly file: ClipFile;
  readonly clip: Clip;
  readonly tracks: readonly BoundTrack[];

  constructor(
    readonly scene: OpenScene,
    readonly top: Entity,
    readonly document: RecordDocument<Plain>,
  ) {
    this.stored = document.records.get(WHOLE) as Plain;
    this.file = runningValues(clipFileFields, this.stored);
    const targets = findTargets(top, this.file.tracks);
    this.tracks = this.file.tracks.map((track, at) => {
      const record = targets[at] && scene.records.get(targets[at].id);
      const property = record && propertiesOf(record).find(({ field }) => field === track.field);
      return { track, entity: targets[at], property, fault: faultOf(track) };
    });
    const sound = this.tracks.filter(({ fault }) => !fault).map(({ track }) => track);
    const { info, tracks } = compileClip("", { ...this.file, tracks: sound });
    this.clip = makeClip(info, tracks, document.path);
  }

  trackFor(id: string, field: string): BoundTrack | undefined {
    return this.tracks.find(({ entity, track }) => entity?.id === id && track.field === field);
  }

  /** The top entity, or one below it. */
  member(id: string): Entity | undefined {
    const { world } = this.scene.game;
    const entity = world.byId(id);
    return entity && world.contains(this.top, entity) ? entity : undefined;
  }

  /** The name by which a track finds a member. Undefined if that name leads to another entity. */
  targetOf(entity: Entity): string | undefined {
    const names: string[] = [];
    for (let step = entity; step !== this.top; step = step.parent as Entity) names.unshift(step.name);
    const target = names.join("/");
    return findTargets(this.top, [{ target }])[0] === entity ? target : undefined;
  }

  /** The records of the entities that it drives, with the values that they have at that time. */
  recordsAt(time: number): Map<string, EntityRecord> {
    const records = new Map<string, EntityRecord>();
    for (const { track, entity, property, fault } of this.tracks) {
      if (!entity || !property || fault) continue;
      const record = records.get(entity.id) ?? this.scene.records.get(entity.id) ?? {};
      records.set(entity.id, withValue(record, property.path, valueAt(track, time)));
    }
    return records;
  }
}
