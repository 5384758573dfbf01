import { parseReplay } from "../../../engine/replay/replay.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer } from "../importer.ts";
import { referencesIn } from "../uses.ts";

export const replayImporter: Importer = {
  extensions: ["replay"],
  kind: "replay",
  version: 2,
  run({ path, bytes }) {
    const { scene, seed, ticks, events } = parseReplay(path, decodeText(bytes));
    return {
      payload: { bytes, extension: "replay" },
      uses: referencesIn({ scene, events }),
      info: { ticks, seed, events: events.length },
    };
  },
};
