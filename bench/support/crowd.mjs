export const CAMERA = { position: [0, 9, 21], pitch: -24, fov: 50 };

/** Each figure plays at its own speed, so no two share a pose. */
export const CROWD = Array.from({ length: 200 }, (_, index) => ({
  position: [((index % 20) - 9.5) * 1.4, 0, (Math.floor(index / 20) - 6) * 1.8],
  speed: 0.8 + index / 500,
}));
