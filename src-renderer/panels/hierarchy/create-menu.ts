import { AudioLines, Box, CircleDashed, CloudSun, Flashlight, Lightbulb, SquareDashed, Sun, Video } from "lucide-react";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { Camera, mainCamera } from "../../../engine/render/camera.ts";
import { SHAPES } from "../../../engine/render/shapes.ts";
import { assetName } from "../../state/assets.ts";
import { useScene } from "../../state/scene.ts";
import { createEntity } from "../../state/scene-actions.ts";
import { useSelection } from "../../state/selection.ts";
import { type Command, defineCommand, type MenuGroups } from "../../ui/command.ts";
import { inWords } from "../../ui/fields/words.ts";
import { componentIcon } from "../../ui/icons.ts";
import { changePose } from "../scene/view-pose.ts";

/** New UI goes into the selected row, column or panel, or beside the selected element. */
function selectedContainer(): string | undefined {
  const { scene } = useScene.getState();
  const [id] = useSelection.getState().entities;
  const { components, parent } = scene?.records.get(id) ?? {};
  if (!components?.ui) return undefined;
  return ["text", "bar", "slider"].some((name) => components[name]) ? parent : id;
}

function creates(title: string, icon: Command["icon"], components?: EntityRecord["components"]): Command {
  return defineCommand({
    title,
    icon,
    enabled: () => useScene.getState().scene !== undefined,
    run: () =>
      createEntity({ name: title, parent: components?.ui && selectedContainer(), ...(components && { components }) }),
  });
}

/** It outranks the scene's camera, or Play would still show that one. */
const add2dCamera: Command = {
  ...creates("2D Camera", Video),
  run() {
    const { scene } = useScene.getState();
    const main = scene && mainCamera(scene.game)?.get(Camera);
    const camera = { projection: "orthographic", background: "color", color: "#20242e" };
    createEntity({
      name: "2D Camera",
      components: {
        transform: { position: [0, 0, 10] },
        camera: main ? { ...camera, priority: main.priority + 1 } : camera,
      },
    });
    changePose(() => ({ is2d: true }));
  },
};

/** What the Add menus offer, one line each. A group that grows long becomes a `Submenu`. */
export const CREATE_MENU: MenuGroups = [
  [creates("Empty", CircleDashed)],
  Object.keys(SHAPES).map((asset) =>
    creates(inWords(assetName(asset)), Box, { mesh: { mesh: { asset } }, material: {} }),
  ),
  [
    creates("Directional Light", Sun, { transform: { rotation: [-50, 35, 0] }, light: {} }),
    creates("Point Light", Lightbulb, { transform: { position: [0, 2, 0] }, light: { type: "point" } }),
    creates("Spot Light", Flashlight, {
      transform: { position: [0, 4, 0], rotation: [-90, 0, 0] },
      light: { type: "spot" },
    }),
  ],
  [
    creates("Camera", Video, { transform: { position: [0, 2, 8] }, camera: {} }),
    creates("Particles", componentIcon("particles"), { particles: {} }),
    creates("Sound", AudioLines, { sound: {} }),
    creates("Trigger", SquareDashed, { collider: { shapes: [{ trigger: true }] } }),
    creates("Environment", CloudSun, { environment: {} }),
  ],
  [
    {
      title: "2D",
      groups: [
        [
          creates("Sprite", componentIcon("sprite"), { sprite: {} }),
          creates("Tilemap", componentIcon("tilemap"), { tilemap: {} }),
          creates("2D Particles", componentIcon("particles"), { particles: { flat: true } }),
          add2dCamera,
        ],
      ],
    },
    {
      title: "UI",
      groups: [
        [
          creates("Text", componentIcon("text"), { ui: {}, text: { text: "Text" } }),
          creates("Image", componentIcon("image"), { ui: { size: [120, 120] }, image: {} }),
          creates("Nine-slice", componentIcon("nineSlice"), { ui: { size: [240, 160] }, nineSlice: {} }),
          creates("Bar", componentIcon("bar"), { ui: {}, bar: {} }),
        ],
        [
          creates("Button", componentIcon("button"), { ui: {}, button: {}, text: { text: "Button" } }),
          creates("Slider", componentIcon("slider"), { ui: {}, slider: {} }),
          creates("Text Box", componentIcon("textBox"), { ui: {}, text: {}, textBox: { placeholder: "Type here" } }),
        ],
        [creates("Text in the World", componentIcon("worldText"), { worldText: { text: "Text" } })],
        [
          creates("Row", componentIcon("layout"), { ui: {}, layout: { direction: "row" } }),
          creates("Column", componentIcon("layout"), { ui: {}, layout: {} }),
          creates("Menu", componentIcon("ui"), {
            ui: { stretch: "both", menu: true },
            image: { color: "#00000099" },
            layout: {},
          }),
        ],
      ],
    },
  ],
];
