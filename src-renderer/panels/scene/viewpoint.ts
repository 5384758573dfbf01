import { MathUtils, OrthographicCamera, PerspectiveCamera, Plane, Ray, Vector2, Vector3 } from "three";
import type { ViewCamera } from "../../../engine/render/camera.ts";
import type { ViewPose } from "../../state/scene-memory.ts";
import { eyeOf, FIELD_OF_VIEW, HEIGHT_PER_METRE, turnOf } from "./view-pose.ts";

const SHORTEST_REACH = 1000;
const inView = new Vector3();

/** The Scene view's camera for one pose and size, with the conversions between its pixels and the world. */
export class Viewpoint {
  readonly camera: ViewCamera;
  readonly forward: Vector3;

  constructor(
    readonly pose: ViewPose,
    readonly width: number,
    readonly height: number,
  ) {
    const { distance } = pose;
    const reach = Math.max(SHORTEST_REACH, distance * 10);
    const top = (distance * HEIGHT_PER_METRE) / 2;
    const right = (top * width) / height;
    this.camera = this.isOrthographic
      ? new OrthographicCamera(-right, right, top, -top, -reach / 2, reach)
      : new PerspectiveCamera(FIELD_OF_VIEW, width / height, MathUtils.clamp(distance / 100, 0.005, 50), reach * 3);
    this.camera.position.copy(eyeOf(pose));
    this.camera.quaternion.copy(turnOf(pose));
    this.camera.updateMatrixWorld();
    this.forward = this.camera.getWorldDirection(new Vector3());
  }

  get isOrthographic(): boolean {
    return this.pose.isOrthographic || this.pose.is2d;
  }

  /** The axis that the grid faces: y, unless the view looks flat along another. */
  get gridAxis(): number {
    const facing = this.forward.toArray().findIndex((part) => Math.abs(part) > 0.9999);
    return this.isOrthographic && facing >= 0 ? facing : 1;
  }

  depthOf(point: Vector3): number {
    return inView.subVectors(point, this.camera.position).dot(this.forward);
  }

  /** Pixels from the top left. Undefined behind the camera. */
  project(point: Vector3): Vector2 | undefined {
    if (this.depthOf(point) < this.camera.near) return undefined;
    const { x, y } = inView.copy(point).project(this.camera);
    return new Vector2(((x + 1) / 2) * this.width, ((1 - y) / 2) * this.height);
  }

  /** It starts on the near plane. */
  rayAt(x: number, y: number): Ray {
    const origin = new Vector3((x / this.width) * 2 - 1, 1 - (y / this.height) * 2, -1).unproject(this.camera);
    return new Ray(origin, this.directionTo(origin));
  }

  /** The line of sight at a point. */
  directionTo(point: Vector3): Vector3 {
    return this.isOrthographic ? this.forward.clone() : point.clone().sub(this.camera.position).normalize();
  }

  metresPerPixel(point: Vector3): number {
    return ((this.isOrthographic ? this.pose.distance : this.depthOf(point)) * HEIGHT_PER_METRE) / this.height;
  }

  /** Where a ray is as deep in the view as the target. */
  besideTarget(ray: Ray): Vector3 {
    return meetPlane(ray, new Vector3(...this.pose.target), this.forward) ?? ray.origin;
  }

  /** Where a ray meets the grid, unless that is out towards the horizon. */
  onGrid(ray: Ray): Vector3 {
    const point = meetPlane(ray, new Vector3(), unitAxis(this.gridAxis));
    return point && this.depthOf(point) < Math.max(this.pose.distance * 10, 50) ? point : this.besideTarget(ray);
  }
}

export function unitAxis(axis: number): Vector3 {
  return new Vector3().setComponent(axis, 1);
}

export function meetPlane(ray: Ray, point: Vector3, normal: Vector3): Vector3 | undefined {
  return ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(normal, point), new Vector3()) ?? undefined;
}

/** The point of a line that is nearest to a ray. `along` has unit length. */
export function meetLine(ray: Ray, point: Vector3, along: Vector3): Vector3 | undefined {
  const facing = ray.direction.clone().projectOnPlane(along);
  if (facing.lengthSq() < 1e-6) return undefined;
  return meetPlane(ray, point, facing.normalize())?.sub(point).projectOnVector(along).add(point);
}
