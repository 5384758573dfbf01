import type { AssetName } from "../scene/require-asset.ts";
import type { SoundOptions } from "./voice.ts";

export interface SoundRule extends Omit<SoundOptions, "loop"> {
  /** A rule whose field is still empty is passed over. */
  sound: AssetName;
  when: boolean | (() => unknown);
  /** Fires each time that `when` turns true. Without it, the sound loops while `when` holds. */
  once?: boolean;
}
