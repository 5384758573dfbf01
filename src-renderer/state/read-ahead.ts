// A large scene takes as long to arrive as the editor's own code does, so it is asked for before that loads.

import type { AssetRef } from "../../engine/core/assets.ts";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import { readDocument } from "./api.ts";
import type { FileVersion } from "./open-document.ts";

type Ahead = Promise<{ path: string; file: FileVersion } | undefined>;

let ahead: Ahead | undefined;

/** By its reference's path, which is only a hint. Whatever goes wrong is reported when the scene is opened. */
export function readStartSceneAhead(): void {
  const read = async (): Ahead => {
    const { startScene }: { startScene: AssetRef } = JSON.parse((await readDocument(SETTINGS_PATH)).text);
    const path = startScene.path ?? startScene.asset;
    return { path, file: await readDocument(path) };
  };
  ahead = read().catch(() => undefined);
}

export async function takeReadAhead(): Ahead {
  const taken = ahead;
  ahead = undefined;
  return taken;
}
