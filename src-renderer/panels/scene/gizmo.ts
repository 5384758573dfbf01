import { type Camera, Matrix4, Object3D, type Scene } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Entity } from "../../../engine/core/entity.ts";
import { decompose, invert, multiply } from "../../../engine/core/matrix.ts";
import { TransformComponent } from "../../../engine/core/transform-component.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { writeDrawnMatrix } from "../../../engine/render/interpolate.ts";
import { beginGesture, endGesture } from "../../state/history.ts";
import { editScene } from "../../state/scene-actions.ts";
import { type GizmoMode, toolCommands } from "./commands.ts";

const FIELDS = { translate: "position", rotate: "rotation", scale: "scale" } as const;

/** The move, rotate and scale handles. They drag a stand-in, and each step of the drag edits the document. */
export class Gizmo {
  readonly controls: TransformControls;
  readonly #proxy = new Object3D();
  #entity: Entity | undefined;

  constructor(camera: Camera, canvas: HTMLElement, overlay: Scene) {
    this.controls = new TransformControls(camera, canvas);
    this.controls.size = 0.9;
    this.controls.addEventListener("mouseDown", beginGesture);
    this.controls.addEventListener("objectChange", () => this.#write());
    this.controls.addEventListener("mouseUp", endGesture);
    overlay.add(this.#proxy, this.controls.getHelper());
  }

  follow(entity: Entity | undefined, mode: GizmoMode): void {
    if (this.controls.dragging) return;
    this.#entity = entity;
    this.controls.mode = mode;
    if (!entity) {
      this.controls.detach();
      return;
    }
    const matrix = new Matrix4();
    writeDrawnMatrix(entity.game.world.transforms, entity.slot, 1, matrix.elements, 0);
    matrix.decompose(this.#proxy.position, this.#proxy.quaternion, this.#proxy.scale);
    this.controls.attach(this.#proxy);
  }

  dispose(): void {
    this.#proxy.removeFromParent();
    this.controls.getHelper().removeFromParent();
    this.controls.dispose();
  }

  #write(): void {
    const entity = this.#entity;
    if (!entity) return;
    this.#proxy.updateMatrix();
    const world = Float64Array.from(this.#proxy.matrix.elements.filter((_value, at) => at % 4 !== 3));
    const local = entity.parent ? multiply(invert(entity.parent.transform.worldMatrix), world) : world;
    const { mode } = this.controls;
    const value = decompose(local)[FIELDS[mode]].map((part) => Number(part.toFixed(3)) + 0);
    editScene(toolCommands[mode].title, (draft) => setField(draft, entity.id, TransformComponent, FIELDS[mode], value));
  }
}
