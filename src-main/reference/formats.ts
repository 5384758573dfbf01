import { clipFileFields } from "../../engine/animation/clip-file.ts";
import type { Fields } from "../../engine/core/field.ts";
import { fighterFields } from "../../engine/fighting/fighter-file.ts";
import { materialFields, programFields } from "../../engine/render/material-file.ts";

/** By extension, the files that are one object of described fields. Each gets a schema and a reference section. */
export const OBJECT_FORMATS: Readonly<Record<string, Fields>> = {
  material: materialFields,
  program: programFields,
  clip: clipFileFields,
  fighter: fighterFields,
};
