import { field } from "../../core/field.ts";
import { ANCHORS } from "../anchors.ts";

/** What text has both on the screen and in the world. */
export const letteringFields = {
  text: field.string({ multiline: true }),
  font: field.asset("font", { help: "By default, Arial or its like." }),
  size: field.number({ default: 24, min: 1, unit: "px" }),
  color: field.color({ alpha: true }),
  bold: field.boolean(),
  align: field.enum(ANCHORS, { default: "center" }),
  lineHeight: field.number({ default: 1.25, min: 0.1, step: 0.05, help: "Times the size." }),
  outline: field.number({ min: 0, unit: "px" }),
  outlineColor: field.color({ default: "#000000", alpha: true }),
};
