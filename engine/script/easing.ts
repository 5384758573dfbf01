// Only arithmetic, so that every JavaScript engine agrees.

const OVERSHOOT = 1.70158;
const BOUNCES = [
  { middle: 0, height: 1 },
  { middle: 1.5, height: 1 / 4 },
  { middle: 2.25, height: 1 / 16 },
  { middle: 2.625, height: 1 / 64 },
];

/** Each takes a tween's progress, from 0 to 1, to how far its values have come. */
export const EASINGS = {
  linear: (t: number): number => t,
  in: (t: number): number => t * t * t,
  out: (t: number): number => 1 - (1 - t) * (1 - t) * (1 - t),
  inOut: (t: number): number => t * t * (3 - 2 * t),
  /** Goes a little past the end, and comes back. */
  back: (t: number): number => 1 + (t - 1) * (t - 1) * ((OVERSHOOT + 1) * (t - 1) + OVERSHOOT),
  /** Falls to the end like a ball: the lowest of four parabolas. */
  bounce: (t: number): number =>
    Math.min(...BOUNCES.map(({ middle, height }) => 1 - height + (t * 2.75 - middle) * (t * 2.75 - middle))),
};

export type Easing = keyof typeof EASINGS;
