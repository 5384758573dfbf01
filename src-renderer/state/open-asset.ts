import { ENGINE_INCLUDES } from "../../engine/shader/includes.ts";
import { catalog } from "./assets.ts";
import { openCode } from "./code.ts";
import { showPanel } from "./layout.ts";
import { openFighter } from "./move-editor.ts";
import { playReplay } from "./play.ts";
import { openProgram } from "./program-panel.ts";
import { openScene } from "./scene.ts";
import { selectAssets } from "./selection.ts";
import { openSlicer } from "./sheet-panel.ts";
import { openClip } from "./timeline-panel.ts";

/** Opens an asset wherever its kind is edited. */
export async function openAsset(path: string, line?: number): Promise<void> {
  const kind = catalog.find(path)?.kind;
  if (kind === "shader" || kind === "script" || path in ENGINE_INCLUDES) await openCode(path, line);
  else if (kind === "program") openProgram(path);
  else if (kind === "fighter") openFighter(path);
  else if (kind === "replay") await playReplay(path);
  else if (/\.clip$/i.test(path)) openClip(path);
  else if (kind === "image") openSlicer(path);
  else if (kind === "scene" || kind === "prefab") {
    await openScene(path);
    showPanel("scene");
  } else {
    selectAssets([path]);
    showPanel("inspector");
  }
}
