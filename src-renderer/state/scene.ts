import { create } from "zustand";
import * as components from "../../engine/components.ts";
import type { Entity } from "../../engine/core/entity.ts";
import { Game } from "../../engine/core/game.ts";
import { Signal, type Stop } from "../../engine/core/signal.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { Expansion } from "../../engine/document/expansion.ts";
import type { Change, Records } from "../../engine/document/records.ts";
import { applyToWorld, poseOf } from "../../engine/scene/apply.ts";
import { followOrder } from "../../engine/scene/follow-order.ts";
import { readLibraryFile } from "./api.ts";
import { catalog } from "./assets.ts";
import { openEntities } from "./documents.ts";
import { FighterLooks } from "./fighter-looks.ts";
import { logProblem } from "./messages.ts";
import type { FileVersion } from "./open-document.ts";
import type { RecordDocument } from "./record-document.ts";
import { selectEntities, useSelection } from "./selection.ts";

/** A scene as the panels see it: its document, that document with prefabs expanded, and a world that follows both. */
export class OpenScene {
  /** It never ticks and has no scripts. The Scene view draws it. */
  readonly game = new Game({ components: Object.values(components), catalog, readFile: readLibraryFile });
  /** `records` changed, and `game` has followed. */
  readonly changed = new Signal<[Change<EntityRecord>]>();
  /** A preview posed `game`, or gave it back. */
  readonly previewed = new Signal();
  readonly #expansion = new Expansion(catalog, logProblem);
  readonly #looks = new FighterLooks(this.game);
  readonly #stops: Stop[];
  #preview: { start(): void; stop(): void } | undefined;

  constructor(readonly document: RecordDocument<EntityRecord>) {
    this.#follow(this.#expansion.open(document.records));
    this.#stops = [
      document.applied.on((change) => this.#follow(this.#expansion.apply(change))),
      catalog.changed.on((ids) => {
        const mayBePrefab = (id: string): boolean => ["prefab", "model", undefined].includes(catalog.find(id)?.kind);
        if (!ids.some(mayBePrefab)) return;
        this.#looks.clear();
        this.#follow(this.#expansion.refresh());
      }),
      // Later, so that every cache of the catalog has heard first.
      catalog.changed.on(() => queueMicrotask(() => this.#showLooks())),
      this.game.resources.changed.on(() => queueMicrotask(() => this.#showLooks())),
    ];
  }

  /** With the entities inside prefab instances. */
  get records(): Records<EntityRecord> {
    return this.#expansion.records;
  }

  get instances(): Iterable<string> {
    return this.#expansion.instances;
  }

  /** The entity itself, or for a part of a fighter's look, that fighter. */
  recordedAt(entity: Entity): Entity {
    return entity.parent && !this.records.has(entity.id) ? this.recordedAt(entity.parent) : entity;
  }

  /**
   * Lets `pose` change `top` and all below it in `game` alone, until the result is called. `pose` returns what undoes
   * it. It is undone around each edit, so an edit never starts from a posed value or is lost under one.
   */
  preview(top: Entity, pose: () => Stop): Stop {
    let undo: Stop | undefined;
    const preview = {
      start: (): void => {
        undo = top.alive ? pose() : undefined;
        this.previewed.emit();
      },
      stop: (): void => {
        if (!undo) return;
        undo();
        undo = undefined;
        // A pose turns angles into quaternions, from which the same angles may not come back.
        for (const { id, transform } of this.game.world.subtree(top)) {
          if (this.records.has(id)) transform.setPose(poseOf(this.records.get(id)?.components?.transform));
        }
        this.previewed.emit();
      },
    };
    this.#preview?.stop();
    this.#preview = preview;
    preview.start();
    return () => {
      preview.stop();
      if (this.#preview === preview) this.#preview = undefined;
    };
  }

  dispose(): void {
    for (const stop of this.#stops.splice(0)) stop();
    this.game.dispose();
  }

  #showLooks(): void {
    if (this.#stops.length === 0 || !this.#looks.follow()) return;
    this.game.world.settle();
    this.previewed.emit();
  }

  #follow(change: Change<EntityRecord>): void {
    this.#preview?.stop();
    applyToWorld(this.game, change);
    // A scene that has just been opened is in order already.
    if (change.length < this.records.size || change.some(({ before }) => before)) {
      followOrder(this.game.world, change, this.records);
    }
    this.#looks.follow();
    this.game.world.settle();
    this.#preview?.start();
    this.changed.emit(change);
  }
}

/** `revision` changes with the scene's records. */
export const useScene = create<{ scene?: OpenScene; revision: number }>(() => ({ revision: 0 }));

/** Renders again when the entity's record changes. */
export function useRecord(id: string | undefined): EntityRecord | undefined {
  return useScene(({ scene }) => scene?.records.get(id ?? ""));
}

const selections = new WeakMap<object, readonly string[]>();
let requestCount = 0;

/** Makes an open scene or prefab the one that the panels show, with what was last selected in it. */
export function showScene(document: RecordDocument<EntityRecord> | undefined): void {
  requestCount++;
  const previous = useScene.getState().scene;
  if (previous?.document === document) return;
  if (previous) selections.set(previous.document, useSelection.getState().entities);
  const scene = document && new OpenScene(document);
  scene?.changed.on(() => {
    const { entities } = useSelection.getState();
    if (!entities.every((id) => scene.records.has(id))) selectEntities(entities.filter((id) => scene.records.has(id)));
    useScene.setState(({ revision }) => ({ revision: revision + 1 }));
  });
  selectEntities([]);
  useScene.setState({ scene });
  if (scene) selectEntities(selections.get(scene.document)?.filter((id) => scene.records.has(id)) ?? []);
  previous?.dispose();
}

/** One that is slow to arrive does not cover a scene that was asked for since. */
export async function openScene(path: string, standIn?: FileVersion): Promise<void> {
  const request = ++requestCount;
  const document = await openEntities(path, standIn);
  if (request === requestCount) showScene(document);
}
