// Screen points are in the pixels of `Input.pointer` and the UI: from the top left, with y down.

import type { Entity } from "../core/entity.ts";
import { cos, RADIANS_PER_DEGREE, sin } from "../core/trig.ts";
import { Vec3, type XYZ } from "../core/vector.ts";
import { Input } from "../input/input.ts";
import { Camera, spanOf } from "../render/camera.ts";

interface XY {
  x: number;
  y: number;
}

/** Half the width and height of what a camera sees at that distance ahead of it, in metres. */
export function halfView(camera: Entity, distance: number): XY {
  const { width, height, pixels } = camera.game.use(Input).viewport;
  const { projection, fov, height: seen } = camera.get(Camera);
  const angle = (fov / 2) * RADIANS_PER_DEGREE;
  const half = projection === "orthographic" ? seen / 2 : (sin(angle) / cos(angle)) * distance;
  const y = half * spanOf(camera, width / height, pixels);
  return { x: (y * width) / height, y };
}

function pointAhead(camera: Entity, screen: XY, distance: number): Vec3 {
  const { width, height } = camera.game.use(Input).viewport;
  const { worldPosition, right, up, forward } = camera.transform;
  const half = halfView(camera, distance);
  return worldPosition
    .add(forward, distance)
    .add(right, ((screen.x / width) * 2 - 1) * half.x)
    .add(up, (1 - (screen.y / height) * 2) * half.y);
}

/** The ray that a camera sees a screen point along, as `raycast` takes it. */
export function screenRay(camera: Entity, screen: XY): { origin: Vec3; direction: Vec3 } {
  const origin = pointAhead(camera, screen, 0);
  return { origin, direction: pointAhead(camera, screen, 1).subtract(origin).normalize() };
}

/** What a screen point shows of the upright plane at `z`, where 2D games lie. */
export function screenToWorld(camera: Entity, screen: XY, z = 0): Vec3 {
  const { origin, direction } = screenRay(camera, screen);
  return origin.add(direction, direction.z === 0 ? 0 : (z - origin.z) / direction.z);
}

/** Where a point is on the screen. Its `z` is the distance ahead of the camera, which is negative behind it. */
export function worldToScreen(camera: Entity, point: XYZ): Vec3 {
  const { width, height } = camera.game.use(Input).viewport;
  const { worldPosition, right, up, forward } = camera.transform;
  const away = new Vec3().copy(point).subtract(worldPosition);
  const distance = away.dot(forward);
  const half = halfView(camera, Math.max(1e-9, Math.abs(distance)));
  return new Vec3(((1 + away.dot(right) / half.x) * width) / 2, ((1 - away.dot(up) / half.y) * height) / 2, distance);
}
