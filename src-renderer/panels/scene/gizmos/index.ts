// Every component gizmo: one line each.

export { cameraGizmo } from "./camera.ts";
export { lightGizmo } from "./light.ts";
