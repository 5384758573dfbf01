// Every component gizmo: one line each.

export { cameraGizmo } from "./camera.ts";
export { cameraFollowGizmo } from "./camera-follow.ts";
export { colliderGizmo } from "./collider.ts";
export { fighterGizmo, matchGizmo } from "./fighter.ts";
export { jointGizmo } from "./joint.ts";
export { lightGizmo } from "./light.ts";
export { particlesGizmo } from "./particles.ts";
export { soundGizmo } from "./sound.ts";
