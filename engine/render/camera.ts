import { Matrix4, OrthographicCamera, PerspectiveCamera } from "three";
import { type ComponentType, defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import type { Feature, Game } from "../core/game.ts";
import { writeDrawnMatrix } from "./interpolate.ts";

export const Camera = defineComponent(
  "camera",
  {
    projection: field.enum(["perspective", "orthographic"]),
    fov: field.number({
      default: 50,
      min: 1,
      max: 179,
      unit: "°",
      label: "Field of view",
      help: "From the bottom of the picture to its top.",
      when: { projection: ["perspective"] },
    }),
    height: field.number({
      default: 10,
      min: 0.001,
      unit: "m",
      help: "How much of the world fits from bottom to top.",
      when: { projection: ["orthographic"] },
    }),
    zoom: field.number({ default: 1, min: 0.001, step: 0.1, help: "2 shows everything twice as large." }),
    pixelsPerUnit: field.number({
      min: 0,
      label: "Crisp pixels",
      unit: "px/m",
      help: "Your art's pixels per unit, to draw each as a whole number of screen pixels. 0 is off.",
      when: { projection: ["orthographic"] },
    }),
    sorting: field.enum(["depth", "y"], { help: "With y, the lower of two sprites at one depth is in front." }),
    near: field.number({ default: 0.1, min: 0.001, unit: "m" }),
    far: field.number({ default: 1000, min: 0.01, unit: "m" }),
    background: field.enum(["sky", "color"]),
    color: field.color({ default: "#000000", when: { background: ["color"] } }),
    priority: field.number({ integer: true, help: "The enabled camera with the highest priority draws the game." }),
  },
  { help: "Shows the game. It looks along its −Z axis." },
);

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** A camera whose entity has one of these components never draws the game. */
export const OffscreenMarks: Feature<ComponentType[]> = () => [];

export function mainCamera(game: Game): Entity | undefined {
  let best: Entity | undefined;
  let highest = -Infinity;
  for (const [entity, { priority }] of game.store(Camera).rows) {
    if (!entity.active || game.use(OffscreenMarks).some((mark) => entity.has(mark))) continue;
    if (priority > highest) [best, highest] = [entity, priority];
  }
  return best;
}

/** Reusable three.js cameras that take the place of a camera entity. */
export class CameraRig {
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  readonly #matrix = new Matrix4();

  aim(entity: Entity, aspect: number, alpha: number): ViewCamera {
    const { projection, fov, height, near, far } = entity.get(Camera);
    const top = height / 2;
    const camera =
      projection === "perspective"
        ? Object.assign(this.#perspective, { fov, aspect, near, far })
        : Object.assign(this.#orthographic, { left: -top * aspect, right: top * aspect, top, bottom: -top, near, far });
    camera.updateProjectionMatrix();
    writeDrawnMatrix(entity.game.world.transforms, entity.slot, alpha, this.#matrix.elements, 0);
    this.#matrix.decompose(camera.position, camera.quaternion, camera.scale);
    camera.scale.setScalar(1);
    camera.updateMatrixWorld();
    return camera;
  }
}
