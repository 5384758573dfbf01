import type { AssetKind } from "../../../engine/core/assets.ts";
import { printJson } from "../../../engine/document/json.ts";
import { mainCamera } from "../../../engine/render/camera.ts";
import { useScene } from "../../state/scene.ts";
import type { Command, Submenu } from "../../ui/command.ts";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { NEW_SCRIPT } from "../inspector/new-script.ts";
import { shaderCreateMenu } from "../program/create.ts";
import { createInFolder } from "./folder.ts";

/** A Create entry for a JSON file whose extension is its kind. */
function jsonCreator(title: string, kind: AssetKind, json: () => object): Command {
  const run = (): unknown => createInFolder(kind, kind, printJson({ version: 1, ...json() }));
  return { title, icon: ASSET_ICONS[kind], run };
}

const CAMERA_AND_SUN = {
  camera: { name: "Camera", components: { transform: { position: [0, 2, 8] }, camera: {} } },
  sun: { name: "Sun", components: { transform: { rotation: [-50, 30, 0] }, light: { type: "directional" } } },
};

/** Beside a 2D scene, a new one is 2D too, and has a camera like that one's. */
function firstEntities(): object {
  const { scene } = useScene.getState();
  const camera = scene?.records.get(mainCamera(scene.game)?.id ?? "")?.components?.camera;
  if (camera?.projection !== "orthographic") return CAMERA_AND_SUN;
  return { camera: { name: "Camera", components: { transform: { position: [0, 0, 10] }, camera } } };
}

/** The Assets panel's Create menu. */
export const CREATORS: readonly (Command | Submenu)[] = [
  jsonCreator("Scene", "scene", () => ({ entities: firstEntities() })),
  jsonCreator("Prefab", "prefab", () => ({ entities: {} })),
  jsonCreator("Material", "material", () => ({})),
  { title: "Script", icon: ASSET_ICONS.script, run: () => createInFolder("script", "ts", NEW_SCRIPT) },
  jsonCreator("Fighter", "fighter", () => ({})),
  jsonCreator("Clip", "clip", () => ({ tracks: [] })),
  shaderCreateMenu,
];
