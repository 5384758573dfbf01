import { type Box3, Matrix4, type Ray, type Vector3 } from "three";
import { create } from "zustand";
import type { Entity } from "../../../engine/core/entity.ts";
import type { World } from "../../../engine/core/world.ts";
import { writeDrawnMatrix } from "../../../engine/render/interpolate.ts";
import type { Renderer } from "../../../engine/render/renderer.ts";
import type { OpenScene } from "../../state/scene.ts";
import { memoryOf } from "../../state/scene-memory.ts";
import { useSelection } from "../../state/selection.ts";
import { subtreeMask, topsOf } from "../../state/world-sets.ts";
import { PixelPicker } from "./pick.ts";
import { currentPose } from "./view-pose.ts";
import { Viewpoint } from "./viewpoint.ts";

/** The masks are by slot, and cover all below the entities too. */
interface Sets {
  selected: Uint8Array;
  hidden: Uint8Array;
  locked: Uint8Array;
  /** What the gizmo moves: the selected entities that are not locked, nor carried along by another. */
  movable: readonly Entity[];
}

export function matrixOf(entity: Entity, matrix = new Matrix4()): Matrix4 {
  writeDrawnMatrix(entity.game.world.transforms, entity.slot, 1, matrix.elements, 0);
  return matrix;
}

/** Answers what the Scene view shows and where, for all that reacts to the pointer. */
export class Sight {
  readonly #picker: PixelPicker;
  #view: Viewpoint | undefined;
  #sets: { made: Sets; from: readonly unknown[] } | undefined;

  constructor(
    readonly scene: OpenScene,
    readonly renderer: Renderer,
    private readonly size: () => { width: number; height: number },
  ) {
    this.#picker = new PixelPicker(renderer);
  }

  get world(): World {
    return this.scene.game.world;
  }

  get view(): Viewpoint {
    const pose = currentPose();
    const [width, height] = [this.size().width || 1, this.size().height || 1];
    if (this.#view?.pose !== pose || this.#view.width !== width || this.#view.height !== height) {
      this.#view = new Viewpoint(pose, width, height);
    }
    return this.#view;
  }

  get sets(): Sets {
    const { entities } = useSelection.getState();
    const memory = memoryOf(this.scene);
    const from = [entities, memory.hidden, memory.locked];
    if (this.#sets?.from.every((source, at) => source === from[at])) return this.#sets.made;
    const [selected, hidden, locked] = from.map((ids) => subtreeMask(this.world, ids));
    const movable = topsOf(this.world, entities, selected).filter(({ slot }) => !locked[slot]);
    this.#sets = { from, made: { selected, hidden, locked, movable } };
    return this.#sets.made;
  }

  /** Call when entities have come, gone or changed their parents. */
  forgetSets(): void {
    this.#sets = undefined;
  }

  /** The selected entities and all below them. */
  selectedTrees(): Entity[] {
    const { entities } = useSelection.getState();
    return topsOf(this.world, entities, this.sets.selected).flatMap((top) => this.world.subtree(top));
  }

  /** The entity drawn at a pixel. Hidden and locked ones let the pointer through. */
  entityAt(x: number, y: number): Entity | undefined {
    const { hidden, locked } = this.sets;
    const hit = this.#picker.entityAt(this.view, x, y, (slot) => !hidden[slot] && !locked[slot]);
    return hit && this.scene.recordedAt(hit);
  }

  /** Where a ray first meets something drawn, other than what `ignored` marks. */
  surfaceOn(ray: Ray, ignored?: Uint8Array): Vector3 | undefined {
    const { hidden } = this.sets;
    return this.#picker.surfaceOn(ray, this.view.camera.far, (slot) => !hidden[slot] && !ignored?.[slot]);
  }

  boundsBelow(tops: readonly Entity[]): Box3 {
    return this.renderer.boundsOf(tops.flatMap((top) => this.world.subtree(top)));
  }

  dispose(): void {
    this.#picker.dispose();
  }
}

/** That of the Scene view, while it shows a scene. */
export const useSight = create<{ sight?: Sight }>(() => ({}));
