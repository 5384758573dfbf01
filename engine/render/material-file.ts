import { field } from "../core/field.ts";
import type { Plain } from "../core/values.ts";

/** A `.material` file, which is also the `data` of its entry. */
export const materialFields = {
  program: field.asset("program", { help: "Blinn-Phong, if empty." }),
  blend: field.enum(["opaque", "alpha", "additive", "multiply"], { help: "How it mixes with what is behind it." }),
  cull: field.enum(["back", "front", "none"], { help: "Which faces are not drawn." }),
  depthTest: field.enum(["visible", "hidden", "always"], { help: "Where it is drawn." }),
  depthWrite: field.enum(["auto", "on", "off"], { help: "Whether it hides what is drawn later. Auto: if opaque." }),
  margin: field.number({ min: 0, unit: "m", help: "How far its vertex stage may move a vertex. Culling allows it." }),
  nextPass: field.asset("material", { help: "Draws the mesh again, as for an outline." }),
  uniforms: field.data<Plain>({ default: {} }),
};

/** A `.program` file. */
export const programFields = {
  vertex: field.list(field.asset("shader"), { help: "The default vertex stage, if empty." }),
  fragment: field.list(field.asset("shader")),
};
