import { join } from "node:path";
import { root } from "../scripts/shell.mjs";
import { filesUnder } from "./strain.mjs";

const CLIP = {
  version: 1,
  events: [{ at: 0, name: "start" }],
  tracks: [
    {
      field: "transform.rotation",
      keys: [
        { at: 0, value: [0, 0, 0], ease: "smooth" },
        { at: 1, value: [0, 90, 0] },
      ],
    },
    {
      target: "Child",
      field: "material.uniforms.tint",
      keys: [
        { at: 0, value: "#ff0000", ease: [0, 0, 1, 1] },
        { at: 1, value: "#00ff00" },
      ],
    },
  ],
};

/** The template's files in Diorama's own formats and GLSL, by asset path, and a clip, which not all templates have. */
export function ownFilesOf(template) {
  const files = Object.entries(filesUnder(join(root, "assets", "templates", template, "assets")))
    .filter(([path]) => /\.(scene|prefab|material|program|clip|fighter|replay|vert|frag|glsl)$/.test(path))
    .map(([path, bytes]) => [path, Buffer.from(bytes, "latin1").toString()]);
  return { ...Object.fromEntries(files), "turn.clip": JSON.stringify(CLIP, null, 2) };
}
