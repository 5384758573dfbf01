import type { AssetRef } from "../../../../engine/core/assets.ts";
import { field, type Values } from "../../../../engine/core/field.ts";

const clipFields = {
  take: field.string({ help: "The animation in the file that it is cut from." }),
  id: field.string({ hidden: true, help: "Tells apart further clips of one take." }),
  name: field.string({ help: "The take's, if empty." }),
  start: field.number({ min: 0, step: 0.01, unit: "s" }),
  end: field.number({ min: 0, step: 0.01, unit: "s", help: "The take's end, if 0." }),
  loop: field.boolean({ default: true }),
  rootMotion: field.boolean({
    default: true,
    label: "Keep root motion",
    help: "Without it, a walk stays on the spot.",
  }),
  events: field.list(field.group({ at: field.number({ min: 0, step: 0.01, unit: "s" }), name: field.string() }), {
    help: "Each calls onAnimationEvent in the scripts beside the animator.",
  }),
};

export const modelFields = {
  scale: field.number({ default: 1, min: 0.000001, step: 0.01, help: "Applies after the file's own unit." }),
  upAxis: field.enum(["file", "y", "z"], { help: "STL, PLY and OBJ files do not say, and count as Y." }),
  normals: field.enum(["file", "smooth", "flat"], { help: "Where the file has none, they are generated." }),
  smoothingAngle: field.number({
    default: 40,
    min: 0,
    max: 180,
    unit: "°",
    help: "Generated normals keep edges that are sharper than this.",
    when: { normals: ["file", "smooth"] },
  }),
  optimize: field.boolean({ default: true, help: "Reorders triangles so that they draw faster." }),
  colliders: field.enum(["none", "box", "hull", "mesh"], {
    help: "Gives each mesh that has no skin a collider. The arcade back end treats hulls and meshes as boxes.",
  }),
  lights: field.boolean({ default: true }),
  cameras: field.boolean({ default: true }),
  materials: field.data<Record<string, AssetRef>>({
    default: {},
    help: "Materials of the project to use in place of the file's, by name.",
  }),
  clips: field.list(field.group(clipFields), { hidden: true }),
};

export type ModelSettings = Values<typeof modelFields>;
export type ClipSettings = Values<typeof clipFields>;
