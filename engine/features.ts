// Features that nothing imports and no component names, so a build has to choose them. `src-main/build/features.ts`
// says when it does.

export { Posing } from "./animation/skin.ts";
export { Sound } from "./audio/sound.ts";
export { Drawing } from "./canvas/drawing.ts";
export { Gamepads } from "./input/gamepads.ts";
