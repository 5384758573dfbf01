// What each way of moving the Scene view's camera does to its pose.

import { Euler, MathUtils, Quaternion, type Sphere, Vector3 } from "three";
import { Camera, mainCamera } from "../../../engine/render/camera.ts";
import { type OpenScene, useScene } from "../../state/scene.ts";
import { memoryOf, remember, type ViewPose } from "../../state/scene-memory.ts";

export const FIELD_OF_VIEW = 45;
/** How much fits from the bottom of the view to its top, for each metre of distance. */
export const HEIGHT_PER_METRE = 2 * Math.tan((FIELD_OF_VIEW / 2) * MathUtils.DEG2RAD);

const START: ViewPose = {
  target: [0, 1, 0],
  yaw: 31.3,
  pitch: -20.4,
  distance: 14.4,
  isOrthographic: false,
  is2d: false,
};
const [NEAREST, FARTHEST] = [0.02, 100_000];

/** A scene whose camera looks flat along −z starts in 2D, showing what that camera shows. */
function startingPose({ game }: OpenScene): ViewPose {
  const camera = mainCamera(game);
  if (camera?.get(Camera).projection !== "orthographic" || camera.transform.worldMatrix[8] < 0.9999) return START;
  const { height, zoom } = camera.get(Camera);
  const { x, y } = camera.transform.worldPosition;
  return { ...START, is2d: true, target: [x, y, 0], distance: ((height / zoom) * 1.2) / HEIGHT_PER_METRE };
}

const startingPoses = new WeakMap<OpenScene, ViewPose>();

export function currentPose(): ViewPose {
  const { scene } = useScene.getState();
  if (!scene) return START;
  if (!startingPoses.has(scene)) startingPoses.set(scene, startingPose(scene));
  return memoryOf(scene).pose ?? (startingPoses.get(scene) as ViewPose);
}

export function changePose(change: (pose: ViewPose) => Partial<ViewPose>): void {
  remember({ pose: { ...currentPose(), ...change(currentPose()) } });
}

export function turnOf({ yaw, pitch, is2d }: ViewPose): Quaternion {
  if (is2d) return new Quaternion();
  return new Quaternion().setFromEuler(new Euler(pitch * MathUtils.DEG2RAD, yaw * MathUtils.DEG2RAD, 0, "YXZ"));
}

export function eyeOf(pose: ViewPose): Vector3 {
  return new Vector3(0, 0, pose.distance).applyQuaternion(turnOf(pose)).add(new Vector3(...pose.target));
}

/** Turns around the target. */
export function orbited(pose: ViewPose, yaw: number, pitch: number): ViewPose {
  return { ...pose, yaw: (pose.yaw + yaw) % 360, pitch: MathUtils.clamp(pose.pitch + pitch, -90, 90) };
}

/** Turns on the spot. */
export function turned(pose: ViewPose, yaw: number, pitch: number): ViewPose {
  const next = orbited(pose, yaw, pitch);
  return { ...next, target: new Vector3(...pose.target).add(eyeOf(pose)).sub(eyeOf(next)).toArray() };
}

/** Moves by metres along the camera's own axes. */
export function shifted(pose: ViewPose, by: Vector3): ViewPose {
  return {
    ...pose,
    target: by
      .clone()
      .applyQuaternion(turnOf(pose))
      .add(new Vector3(...pose.target))
      .toArray(),
  };
}

/** Closes in on a point, which keeps its place in the view. */
export function zoomed(pose: ViewPose, point: Vector3, factor: number): ViewPose {
  const distance = MathUtils.clamp(pose.distance * factor, NEAREST, FARTHEST);
  return {
    ...pose,
    distance,
    target: point
      .clone()
      .lerp(new Vector3(...pose.target), distance / pose.distance)
      .toArray(),
  };
}

export function framing({ center, radius }: Sphere, aspect: number): Partial<ViewPose> {
  const distance = (radius * 2.65) / HEIGHT_PER_METRE / Math.min(aspect, 1);
  return { target: center.toArray(), distance: MathUtils.clamp(distance, NEAREST, FARTHEST) };
}
