import { ANCHORS } from "../canvas/anchors.ts";
import { letteringFields } from "../canvas/text/fields.ts";
import { field } from "../core/field.ts";

const ACCENT = "#4c7dff";
const TRACK = "#00000066";

const radius = field.number({ default: 8, min: 0, unit: "px", help: "Of the corners." });

const control = {
  disabled: field.boolean({ help: "Drawn faint, and takes no input." }),
  focusColor: field.color({ alpha: true, help: "Of the ring that shows where the keyboard or gamepad is." }),
};

export const elementFields = {
  anchor: field.enum(ANCHORS, {
    default: "center",
    help: "This point of the element sits on the same point of its parent, or of the screen.",
  }),
  position: field.vec2({ unit: "px", step: 1, help: "From the anchor, with y down." }),
  size: field.vec2({ min: 0, unit: "px", step: 1, help: "0 fits the content." }),
  stretch: field.enum(["none", "width", "height", "both"], {
    help: "Fills the parent. Along a row or column, it takes a share of the room that is left.",
  }),
  padding: field.vec2({ min: 0, unit: "px", step: 1, help: "Between its edges and its text or children." }),
  scale: field.number({ default: 1, min: 0, step: 0.05, help: "Around its centre, without moving its neighbours." }),
  opacity: field.number({ default: 1, min: 0, max: 1, step: 0.05, help: "Fades its children too." }),
  menu: field.boolean({
    help: "While it shows, only the controls in it take input, and the keyboard and gamepad start on the first.",
  }),
};

export const layoutFields = {
  direction: field.enum(["column", "row"]),
  wrap: field.boolean({ help: "Starts a new row when one is full.", when: { direction: ["row"] } }),
  gap: field.number({ default: 12, min: 0, unit: "px" }),
  align: field.enum(ANCHORS, { default: "center", help: "Where the children gather when there is room to spare." }),
};

export const textFields = {
  ...letteringFields,
  wrap: field.boolean({ default: true, help: "Breaks lines at the element's width." }),
};

export const imageFields = {
  image: field.asset(["image", "sheet"], { help: "Without one, it is a plain rectangle." }),
  frame: field.number({ min: 0, integer: true, help: "Which frame of a sheet shows." }),
  color: field.color({ alpha: true }),
  keepAspect: field.boolean({ default: true, help: "Fits the picture inside the element without distorting it." }),
  radius: { ...radius, default: 0 },
};

export const nineSliceFields = {
  image: field.asset("image"),
  border: field.vec4({
    default: [8, 8, 8, 8],
    min: 0,
    help: "Left, top, right and bottom, in the image's pixels. The corners keep their size, and the rest stretches.",
  }),
  borderScale: field.number({ default: 1, min: 0.01, step: 0.25, help: "Screen pixels for each of the image's." }),
  color: field.color({ alpha: true }),
};

export const buttonFields = {
  event: field.string({ help: "The name of an event to emit when it is pressed." }),
  shortcuts: field.list(field.string(), { help: "Keys or pad buttons that press it, such as Escape or PadStart." }),
  color: field.color({ default: ACCENT, alpha: true, help: "Its background, unless it has an image or nine-slice." }),
  radius,
  ...control,
};

export const barFields = {
  value: field.number({ default: 0.5, step: 0.01 }),
  max: field.number({ default: 1, min: 0 }),
  direction: field.enum(["right", "left", "up", "down"], { help: "The way that it fills." }),
  color: field.color({ default: ACCENT, alpha: true }),
  background: field.color({ default: TRACK, alpha: true }),
  radius,
};

export const sliderFields = {
  value: field.number({ default: 0.5, step: 0.01 }),
  min: field.number(),
  max: field.number({ default: 1 }),
  step: field.number({ min: 0, help: "0 slides freely, and a key then moves it by a twentieth." }),
  event: field.string({ help: "The name of an event to emit, with the value, when the player moves it." }),
  color: field.color({ default: ACCENT, alpha: true }),
  background: field.color({ default: TRACK, alpha: true }),
  ...control,
};

export const textBoxFields = {
  placeholder: field.string({ help: "Shown faintly while it is empty." }),
  maxLength: field.number({ default: 100, min: 1, integer: true }),
  event: field.string({ help: "The name of an event to emit, with the text, when the player presses Enter." }),
  background: field.color({ default: TRACK, alpha: true }),
  radius,
  ...control,
};
