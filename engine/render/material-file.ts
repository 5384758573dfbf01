import { field } from "../core/field.ts";
import type { Plain } from "../core/values.ts";

/** A `.material` file, which is also the `data` of its entry. */
export const materialFields = {
  program: field.asset("program", { help: "Blinn-Phong, if empty." }),
  blend: field.enum(["opaque", "alpha", "additive"], { help: "How it mixes with what is behind it." }),
  cull: field.enum(["back", "front", "none"], { help: "Which faces are not drawn." }),
  uniforms: field.data<Plain>({ default: {} }),
};

/** A `.program` file. */
export const programFields = {
  vertex: field.list(field.asset("shader"), { help: "The default vertex stage, if empty." }),
  fragment: field.list(field.asset("shader")),
};
