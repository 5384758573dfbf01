/** A steady 100,000 particles under gravity, which fade and shrink. */
export const FOUNTAIN = { count: 100_000, lifetime: 2, speed: [2, 6], size: 0.06, gravity: 2, distance: 16, fov: 50 };
