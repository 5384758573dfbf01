import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
} from "three";

/** The built-in meshes. Each is centred and a metre across; the capsule is two metres tall. */
export const SHAPES: Readonly<Record<string, () => BufferGeometry>> = {
  "builtin/cube": () => new BoxGeometry(),
  "builtin/sphere": () => new SphereGeometry(0.5, 48, 24),
  // Divided, so that a vertex shader can shape it.
  "builtin/plane": () => new PlaneGeometry(1, 1, 32, 32).rotateX(-Math.PI / 2),
  "builtin/quad": () => new PlaneGeometry(),
  "builtin/cylinder": () => new CylinderGeometry(0.5, 0.5, 1, 48),
  "builtin/cone": () => new CylinderGeometry(0, 0.5, 1, 32),
  "builtin/capsule": () => new CapsuleGeometry(0.5, 1, 12, 32),
};
