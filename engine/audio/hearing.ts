import type { Entity } from "../core/entity.ts";
import type { XYZ } from "../core/vector.ts";
import { Camera } from "../render/camera.ts";

/** How loud a place is to a camera, from 0 to 1, and how far to its right, from −1 to 1. */
export function heardFrom(camera: Entity, position: XYZ, range: number): { gain: number; pan: number } {
  const { transform } = camera;
  const { projection, height } = camera.get(Camera);
  const offset = transform.worldPosition.subtract(position).scale(-1);
  const isFlat = projection === "orthographic";
  // How far back a 2D camera stands changes nothing on screen, so it must not change the sound.
  if (isFlat) offset.add(transform.forward, -offset.dot(transform.forward));
  const distance = offset.length();
  const nearness = Math.max(0, 1 - distance / range);
  return { gain: nearness * nearness, pan: offset.dot(transform.right) / Math.max(distance, isFlat ? height : 1) };
}
