// The Rigid bodies scene as plain data: tilted crates in five layers, which fall on a floor and on each other.

export const FLOOR = { position: [0, -0.5, 0], size: [200, 1, 200] };
const SIDE = 20;

/** Each is tilted about z, in degrees. */
export function crates() {
  return Array.from({ length: 2000 }, (_, at) => {
    const layer = Math.floor(at / SIDE ** 2);
    const [x, z] = [at % SIDE, Math.floor(at / SIDE) % SIDE].map((place) => (place - SIDE / 2) * 1.6 + layer * 0.3);
    return { position: [x, 0.75 + layer * 1.45, z], tilt: (at * 37) % 90 };
  });
}
