import { field, type Values, type Vec2Field } from "../core/field.ts";

/** Seconds. */
export const LONGEST_LIFE = 600;
/** Alive in one emitter. Past this, the oldest make way. */
export const MOST_PARTICLES: number = 2 ** 20;

const between = (least: number, most: number, what: string, range: Partial<Vec2Field>): Vec2Field =>
  field.vec2({
    default: [least, most],
    step: 0.1,
    axes: ["min", "max"],
    ...range,
    help: `${what} Each gets a value between the two.`,
  });

export const particleFields = {
  emitting: field.boolean({ default: true, help: "Switching it on starts from the beginning." }),
  rate: field.number({ default: 20, min: 0, unit: "/s", help: "Particles each second." }),
  bursts: field.list(
    field.group({
      at: field.number({ min: 0, step: 0.05, unit: "s" }),
      count: field.number({ default: 20, min: 0, integer: true }),
    }),
    { help: "Many at once, at times within the duration." },
  ),
  duration: field.number({
    default: 1,
    min: 0.02,
    step: 0.1,
    unit: "s",
    help: "How long one round of emitting lasts.",
  }),
  ending: field.enum(["loop", "stop", "destroy"], {
    help: "After a round. Destroy removes the entity once its last particle is gone.",
  }),
  prewarm: field.boolean({ when: { ending: ["loop"] }, help: "Starts as if it had been running." }),

  shape: field.enum(["point", "sphere", "disc", "box"], { help: "Where particles start. A disc lies level." }),
  radius: field.number({ default: 0.5, min: 0, step: 0.1, unit: "m", when: { shape: ["sphere", "disc"] } }),
  hollow: field.boolean({ when: { shape: ["sphere", "disc"] }, help: "Only on the surface or the rim." }),
  box: field.vec3({ default: [1, 1, 1], min: 0, unit: "m", when: { shape: ["box"] } }),
  flat: field.boolean({ label: "2D", help: "Keeps particles in the plane of x and y. A sphere is then a circle." }),
  space: field.enum(["world", "local"], { help: "Local particles move with the entity." }),

  lifetime: between(1, 1.5, "How long they last.", { min: 0, max: LONGEST_LIFE, unit: "s" }),
  speed: between(1.5, 2.5, "How fast they start.", { unit: "m/s" }),
  outward: field.boolean({ help: "They leave the shape's centre, in place of one direction." }),
  direction: field.vec3({ default: [0, 1, 0], step: 0.1, when: { outward: [false] } }),
  spread: field.number({ default: 20, min: 0, max: 180, unit: "°", help: "How far they stray. 180 is every way." }),
  gravity: field.vec3({ step: 0.1, unit: "m/s²", help: "Along the world's axes." }),
  drag: field.number({ min: 0, step: 0.1, unit: "/s", help: "How quickly the air slows them." }),

  size: between(0.2, 0.3, "How wide they are.", { min: 0, step: 0.05, unit: "m" }),
  sizeOverLife: field.curve({ min: 0, help: "Multiplies the size." }),
  angle: between(0, 0, "How they are turned at first.", { step: 5, unit: "°" }),
  spin: between(0, 0, "How fast they turn.", { step: 5, unit: "°/s" }),
  stretch: field.number({ min: 0, step: 0.01, unit: "s", help: "Draws each as a streak of this much of its travel." }),
  tint: field.color({ default: "#ffffffff", alpha: true, help: "Each keeps the tint that it started with." }),
  colorOverLife: field.gradient({
    default: [
      { at: 0, color: "#ffffffff" },
      { at: 1, color: "#ffffff00" },
    ],
    help: "Multiplies the tint.",
  }),

  image: field.asset(["image", "sheet"]),
  dot: field.enum(["soft", "round", "square"], { when: { image: [null] }, help: "Drawn while there is no image." }),
  clip: field.string({ help: "The name of the sheet's clip to take frames from. All frames, if empty." }),
  frames: field.enum(["overLife", "random"], { help: "Whether each plays through the frames, or keeps one." }),
  blend: field.enum(["alpha", "additive"], { help: "Additive adds light, as for fire and sparks." }),
  material: field.asset("material", { help: "A program of your own, or a lit material." }),
};

export type ParticleValues = Values<typeof particleFields>;
