import { fog, lights, pbr, sky } from "./glsl/lights.ts";
import { mesh, surface, vertex } from "./glsl/mesh.ts";
import { SPRITE_INCLUDE } from "./glsl/quads.ts";
import { noise, scene } from "./glsl/scene.ts";
import { SKINNING } from "./skinning.ts";

export const DEFAULT_VERTEX = "<diorama/vertex>";

/** What `#include <diorama/…>` can name. */
export const ENGINE_INCLUDES: Readonly<Record<string, string>> = {
  "<diorama/vertex>": vertex,
  "<diorama/mesh>": mesh,
  "<diorama/skinning>": SKINNING,
  "<diorama/surface>": surface,
  "<diorama/lights>": lights,
  "<diorama/pbr>": pbr,
  "<diorama/sky>": sky,
  "<diorama/fog>": fog,
  "<diorama/scene>": scene,
  "<diorama/noise>": noise,
  "<diorama/sprite>": SPRITE_INCLUDE,
};
