import { field, type Givens, type Values } from "../core/field.ts";

export const shapeFields = {
  name: field.string({ help: "What the other entity's scripts get as `colliderName`." }),
  type: field.enum(["box", "sphere", "capsule", "ramp", "polygon", "hull", "mesh"], {
    help: "A ramp rises along +X. A polygon is 2D. A hull is the smallest convex shape around a mesh.",
  }),
  flat: field.boolean({
    label: "2D",
    when: { type: ["box", "sphere", "capsule", "ramp"] },
    help: "Gives the shape unlimited depth, and keeps its body in the XY plane.",
  }),
  offset: field.vec3({ unit: "m", step: 0.1 }),
  rotation: field.vec3({ unit: "°", step: 1 }),
  size: field.vec3({ default: [1, 1, 1], min: 0, unit: "m", step: 0.1, when: { type: ["box", "ramp"] } }),
  radius: field.number({ default: 0.5, min: 0, unit: "m", step: 0.1, when: { type: ["sphere", "capsule"] } }),
  height: field.number({ default: 2, min: 0, unit: "m", step: 0.1, when: { type: ["capsule"] }, help: "Tip to tip." }),
  points: field.list(field.vec2({ unit: "m", step: 0.1 }), {
    default: [
      [-0.5, -0.5],
      [0.5, -0.5],
      [0, 0.5],
    ],
    when: { type: ["polygon"] },
    help: "The corners, in order. The outline may be concave.",
  }),
  mesh: field.asset("mesh", { default: { asset: "builtin/cube" }, when: { type: ["hull", "mesh"] } }),
  scale: field.vec3({ default: [1, 1, 1], step: 0.1, when: { type: ["hull", "mesh"] } }),
  trigger: field.boolean({ help: "Reports what touches it, and stops nothing." }),
  oneWay: field.boolean({ when: { trigger: [false] }, help: "Stops only what lands on it from above." }),
  layer: field.string({ default: "default", help: "Any name. A game can have 32." }),
  collidesWith: field.list(field.string(), {
    label: "Only layers",
    help: "The layers that it meets. All of them, if empty.",
  }),
};

export type Shape = Values<typeof shapeFields>;
export type GivenShape = Givens<typeof shapeFields>;

export const colliderFields = {
  shapes: field.list(field.group(shapeFields), { default: [{}] }),
  friction: field.number({ default: 0.5, min: 0, step: 0.05, help: "The lower of two touching colliders counts." }),
  bounce: field.number({ min: 0, max: 1, step: 0.05, help: "The higher of two touching colliders counts." }),
};

export const bodyFields = {
  velocity: field.vec3({ unit: "m/s" }),
  spin: field.vec3({ unit: "°/s", help: "About the world's axes. Needs the rigid back end." }),
  mass: field.number({ default: 1, min: 0.001, unit: "kg" }),
  gravityScale: field.number({ default: 1, step: 0.1 }),
  drag: field.number({ min: 0, step: 0.1, unit: "/s", help: "How quickly it slows down by itself." }),
  spinDrag: field.number({ default: 0.05, min: 0, step: 0.1, unit: "/s" }),
  lockRotation: field.boolean({ help: "Keeps collisions from turning it." }),
};

export const characterFields = {
  velocity: field.vec3({ unit: "m/s", help: "Scripts set it. Gravity adds to it, and obstacles take from it." }),
  gravityScale: field.number({ default: 1, step: 0.1 }),
  maxSlope: field.number({ default: 50, min: 0, max: 85, unit: "°", help: "Anything steeper is a wall." }),
  stepHeight: field.number({ default: 0.3, min: 0, step: 0.05, unit: "m", help: "The tallest step, up or down." }),
  mass: field.number({ default: 70, min: 0, unit: "kg", help: "For pushing bodies. At 0 it pushes none." }),
  dropThrough: field.boolean({ hidden: true, help: "While true, it falls through one-way shapes." }),
  grounded: field.boolean({ hidden: true }),
  ground: field.entity({ hidden: true, help: "What it stands on." }),
  groundNormal: field.vec3({ hidden: true, default: [0, 1, 0] }),
  foothold: field.vec3({ hidden: true, help: "Where it stands, in the ground's own space." }),
};

const HAS_AXIS = { type: ["hinge", "slider"] };
const HAS_LENGTH = { type: ["spring", "rope"] };

export const jointFields = {
  type: field.enum(["hinge", "slider", "ball", "fixed", "spring", "rope"]),
  other: field.entity({ help: "An entity with a solid collider. The world, if empty." }),
  anchor: field.vec3({ unit: "m", step: 0.1, help: "The pivot, in this entity's space." }),
  otherAnchor: field.vec3({ unit: "m", step: 0.1, when: HAS_LENGTH, help: "The far end, in the other's space." }),
  axis: field.vec3({ default: [0, 0, 1], when: HAS_AXIS, help: "In this entity's space." }),
  length: field.number({ default: 1, min: 0, unit: "m", step: 0.1, when: HAS_LENGTH }),
  stiffness: field.number({ default: 100, min: 0, unit: "N/m", when: { type: ["spring"] } }),
  damping: field.number({ default: 2, min: 0, unit: "N·s/m", when: { type: ["spring"] } }),
  limited: field.boolean({ when: HAS_AXIS }),
  limits: field.vec2({
    default: [-45, 45],
    when: { ...HAS_AXIS, limited: [true] },
    help: "From where it starts: degrees for a hinge, metres for a slider.",
  }),
  motorSpeed: field.number({ when: HAS_AXIS, help: "Degrees or metres per second." }),
  motorForce: field.number({ min: 0, when: HAS_AXIS, help: "In N·m or N. At 0 the motor is off." }),
  collide: field.boolean({ help: "Whether the two joined entities still collide." }),
};

export type BodyValues = Values<typeof bodyFields>;
export type CharacterValues = Values<typeof characterFields>;
export type JointValues = Values<typeof jointFields>;
