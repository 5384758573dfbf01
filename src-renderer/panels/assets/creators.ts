import type { AssetKind } from "../../../engine/core/assets.ts";
import { printJson } from "../../../engine/document/json.ts";
import type { Command, Submenu } from "../../ui/command.ts";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { NEW_SCRIPT } from "../inspector/new-assets.ts";
import { shaderCreateMenu } from "../program/create.ts";
import { createInFolder } from "./folder.ts";

/** A Create entry for a JSON file whose extension is its kind. */
function jsonCreator(title: string, kind: AssetKind, json: object): Command {
  return { title, icon: ASSET_ICONS[kind], run: () => createInFolder(kind, kind, printJson({ version: 1, ...json })) };
}

const CAMERA_AND_SUN = {
  camera: { name: "Camera", components: { transform: { position: [0, 2, 8] }, camera: {} } },
  sun: { name: "Sun", components: { transform: { rotation: [-50, 30, 0] }, light: { type: "directional" } } },
};

/** The Assets panel's Create menu. */
export const CREATORS: readonly (Command | Submenu)[] = [
  jsonCreator("Scene", "scene", { entities: CAMERA_AND_SUN }),
  jsonCreator("Prefab", "prefab", { entities: {} }),
  jsonCreator("Material", "material", {}),
  { title: "Script", icon: ASSET_ICONS.script, run: () => createInFolder("script", "ts", NEW_SCRIPT) },
  jsonCreator("Fighter", "fighter", {}),
  jsonCreator("Clip", "clip", { tracks: [] }),
  shaderCreateMenu,
];
