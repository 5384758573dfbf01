import { clipSettingsFields } from "../../../../engine/animation/clip-settings.ts";
import type { AssetRef } from "../../../../engine/core/assets.ts";
import { field, type Values } from "../../../../engine/core/field.ts";

export const modelFields = {
  scale: field.number({ default: 1, min: 0.000001, step: 0.01, help: "Applies after the file's own unit." }),
  upAxis: field.enum(["file", "y", "z"], { help: "STL, PLY and OBJ files do not say, and count as Y." }),
  normals: field.enum(["file", "smooth", "flat"], { help: "Where the file has none, they are generated." }),
  smoothingAngle: field.number({
    default: 40,
    min: 0,
    max: 180,
    unit: "°",
    label: "Crease angle",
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
  clips: field.list(field.group(clipSettingsFields), { hidden: true }),
};

export type ModelSettings = Values<typeof modelFields>;
