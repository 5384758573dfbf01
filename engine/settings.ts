import { field } from "./core/field.ts";
import { inputMapField } from "./input/input-map.ts";
import { physicsSettings } from "./physics/settings.ts";
import { screenSettings } from "./render/screen-frame.ts";

/** The members of `diorama.json`. A feature with settings adds its group here, and reads it from `game.settings`. */
export const projectFields = {
  title: field.string({ default: "Untitled", help: "Shown as the game's window or page title." }),
  icon: field.asset("image", { help: "A square image for the browser's tab and the desktop app." }),
  fullScreenButton: field.boolean({ default: true, help: "Shows a button in the corner of the exported page." }),
  startScene: field.asset("scene", { help: "The scene that the game opens with." }),
  input: inputMapField,
  physics: field.group(physicsSettings),
  screen: field.group(screenSettings),
  saveName: field.string({ help: "What saved data is stored under in players' browsers. By default, the title." }),
  include: field.list(field.string(), {
    help: "Paths of files or folders under assets/ to put in builds although nothing refers to them.",
  }),
};

/** `diorama.json`, named as assets are: relative to `assets/`. */
export const SETTINGS_PATH = "../diorama.json";
