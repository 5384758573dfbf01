import { Matrix4, OrthographicCamera, PerspectiveCamera } from "three";
import { type Component, type ComponentType, defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import { field } from "../core/field.ts";
import type { Feature, Game } from "../core/game.ts";
import { writeDrawnMatrix } from "./interpolate.ts";
import { designOf } from "./screen-frame.ts";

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
    shift: field.vec2({ hidden: true, unit: "m", help: "Moves the picture and not the entity. Shaking writes it." }),
    background: field.enum(["sky", "color"]),
    color: field.color({ default: "#000000", when: { background: ["color"] } }),
    priority: field.number({ integer: true, help: "The enabled camera with the highest priority draws the game." }),
  },
  { help: "Shows the game. It looks along its −Z axis." },
);

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** A camera whose entity has one of these components never draws the game. */
export const OffscreenMarks: Feature<ComponentType[]> = () => [];

/** For reading on every frame, which `entity.get` would do through a proxy. */
export function cameraValues(entity: Entity): Readonly<Component<typeof Camera>> {
  return entity.game.store(Camera).rows.get(entity) ?? entity.get(Camera);
}

export function mainCamera(game: Game): Entity | undefined {
  let best: Entity | undefined;
  let highest = -Infinity;
  for (const [entity, { priority }] of game.store(Camera).rows) {
    if (!entity.active || game.use(OffscreenMarks).some((mark) => entity.has(mark))) continue;
    if (priority > highest) [best, highest] = [entity, priority];
  }
  return best;
}

/**
 * How much of its `height` or field of view a camera shows, after zooming, cropping and crisp pixels. `pixels` is the
 * height of the screen's picture, and 0 for a texture.
 */
export function spanOf(entity: Entity, aspect: number, pixels: number): number {
  const { projection, height, zoom, pixelsPerUnit } = cameraValues(entity);
  const { scaling, resolution } = designOf(entity.game.settings);
  const span = (pixels && scaling === "fill" ? Math.min(1, resolution[0] / resolution[1] / aspect) : 1) / zoom;
  const scale = pixels / (height * span * pixelsPerUnit);
  return projection === "orthographic" && pixelsPerUnit && scale >= 1 ? (span * scale) / Math.round(scale) : span;
}

/** Reusable three.js cameras that take the place of a camera entity. */
export class CameraRig {
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  readonly #matrix = new Matrix4();

  aim(entity: Entity, aspect: number, alpha: number, pixels = 0): ViewCamera {
    const { projection, fov, height, near, far, pixelsPerUnit, shift } = cameraValues(entity);
    const top = height / 2;
    const camera =
      projection === "perspective"
        ? Object.assign(this.#perspective, { fov, aspect, near, far })
        : Object.assign(this.#orthographic, { left: -top * aspect, right: top * aspect, top, bottom: -top, near, far });
    camera.zoom = 1 / spanOf(entity, aspect, pixels);
    camera.updateProjectionMatrix();
    writeDrawnMatrix(entity.game.world.transforms, entity.slot, alpha, this.#matrix.elements, 0);
    this.#matrix.decompose(camera.position, camera.quaternion, camera.scale);
    camera.scale.setScalar(1);
    if (shift.x || shift.y) camera.translateX(shift.x).translateY(shift.y);
    camera.userData.isCrisp = projection === "orthographic" && pixelsPerUnit > 0;
    if (camera.userData.isCrisp && pixels) {
      // By whole pixels, so that still things never shift against one another.
      const pixel = height / camera.zoom / pixels;
      for (const axis of ["x", "y"] as const) camera.position[axis] = Math.round(camera.position[axis] / pixel) * pixel;
    }
    camera.updateMatrixWorld();
    return camera;
  }
}
