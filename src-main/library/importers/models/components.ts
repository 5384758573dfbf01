import type { AssetRef } from "../../../../engine/core/assets.ts";
import { eulerOf, identity, setQuaternionAxes } from "../../../../engine/core/matrix.ts";
import type { Plain } from "../../../../engine/core/values.ts";
import type { Bounds } from "../../../../engine/render/mesh-format.ts";
import type { Placed } from "./hierarchy.ts";
import { hexOf } from "./materials.ts";
import type { ModelSettings } from "./settings.ts";

/** A node's transform, light and camera. `length` turns the file's lengths into metres. */
export function ownComponents(
  { node, position, rotation, scale }: Placed,
  length: number,
  settings: ModelSettings,
): Record<string, Plain> {
  const axes = identity();
  setQuaternionAxes(axes, rotation, 0);
  const tidy = (values: readonly number[]): number[] =>
    values.map((value) => (Math.abs(value) < 1e-12 ? 0 : Number(value.toPrecision(9))));
  const inMetres = (value?: number): number | undefined => (value ? Math.max(value * length, 0.01) : undefined);
  const components: Record<string, Plain> = {
    transform: { position: tidy(position), rotation: tidy(eulerOf(axes)), scale: tidy(scale) },
  };
  const { light, camera } = node;
  if (light && settings.lights)
    components.light = { ...light, color: hexOf(light.color), range: inMetres(light.range) };
  if (camera && settings.cameras) {
    const { fov, height, near, far } = camera;
    const lens = height ? { projection: "orthographic", height: inMetres(height) } : { fov };
    // Placing a model must not take the view from the scene's own camera.
    components.camera = { ...lens, near: inMetres(near), far: inMetres(far), priority: -1 };
  }
  return components;
}

export function shapeAround(mesh: AssetRef, { min, max }: Bounds, { colliders }: ModelSettings): Plain {
  if (colliders !== "box") return { type: colliders, mesh };
  return { offset: min.map((low, axis) => (low + max[axis]) / 2), size: min.map((low, axis) => max[axis] - low) };
}
