import { field, type Values } from "../core/field.ts";
import { type Plain, runningValues } from "../core/values.ts";

export const physicsSettings = {
  backend: field.enum(["arcade", "rigid"], {
    label: "Back end",
    help: "Arcade is tiny, and its shapes never tilt. Rigid adds Rapier (1.7 MB gzipped): tumbling, joints and meshes.",
  }),
  gravity: field.vec3({ default: [0, -9.81, 0], unit: "m/s²" }),
};

/** Takes the whole of `diorama.json`. */
export function physicsSettingsOf({ physics }: Plain): Values<typeof physicsSettings> {
  return runningValues(physicsSettings, (physics ?? {}) as Plain);
}
