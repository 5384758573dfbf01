import { Vector3 } from "three";
import { runningValues } from "../../../engine/core/values.ts";
import { Light } from "../../../engine/render/light.ts";
import type { PlacedLight } from "../../../engine/render/shadows.ts";

/** Lights a prefab in its own tab, where the scene's sun is missing. */
export const STAND_IN_SUN: PlacedLight = {
  light: runningValues(Light.fields),
  position: new Vector3(),
  direction: new Vector3(-0.4, -0.75, -0.55).normalize(),
  cosine: -3,
};
